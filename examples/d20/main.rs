//! A d20 game: armour class from typed bonuses, and the attacks that are rolled against it.

mod armor;
mod attack;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    armor::show_a_day()?;
    println!();
    attack::show_damage_per_round()?;
    println!();
    attack::show_one_attack();
    Ok(())
}
