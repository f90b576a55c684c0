use serde::ser::SerializeStruct;
use serde::{Serialize, Serializer};

use super::explanation::Explanation;
use super::line::Line;
use super::record::Recording;
use crate::__private::{AsText, ListOf};
use crate::dice::face::Face;
use crate::step::Step;

impl<R: Recording + ?Sized> Serialize for Explanation<'_, R> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Explanation", 3)?;
        fields.serialize_field("name", self.signature().rule().name.0)?;
        fields.serialize_field("value", &self.value())?;
        fields.serialize_field("lines", &ListOf(self.lines()))?;
        fields.end()
    }
}

impl Serialize for Line<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let has_faces = !self.faces.is_empty();
        let mut fields = serializer.serialize_struct("Line", 8 + usize::from(has_faces))?;
        fields.serialize_field("kind", self.kind.name())?;
        fields.serialize_field("key", self.key)?;
        fields.serialize_field("text", &AsText(self.text))?;
        fields.serialize_field("status", self.status.name())?;
        fields.serialize_field("step", &self.step.map(Step::name))?;
        fields.serialize_field("value", &self.value)?;
        fields.serialize_field("before", &self.before)?;
        fields.serialize_field("times", &self.times)?;
        if has_faces {
            fields.serialize_field("faces", &ListOf(self.faces()))?;
        }
        fields.end()
    }
}

impl Serialize for Face {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let mut fields = serializer.serialize_struct("Face", 5)?;
        fields.serialize_field("value", &self.value())?;
        fields.serialize_field("sides", &self.sides())?;
        fields.serialize_field("is_dropped", &self.is_dropped())?;
        fields.serialize_field("is_rerolled", &self.is_rerolled())?;
        fields.serialize_field("is_extra", &self.is_extra())?;
        fields.end()
    }
}
