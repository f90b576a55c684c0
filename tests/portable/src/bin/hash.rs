//! Prints the hash. On wasm32, `run.mjs` does.

#[unsafe(no_mangle)]
extern "C" fn hash() -> u64 {
    #[cfg(feature = "loaded")]
    statblock_portable::loaded::compare();
    #[cfg(feature = "tuning")]
    statblock_portable::tuned::follow();
    statblock_portable::hash()
}

fn main() {
    println!("{:016x}", hash());
}
