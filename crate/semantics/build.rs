fn main() {
    // `include_dir!` does not tell Cargo what it has read.
    println!("cargo::rerun-if-changed=models");
}
