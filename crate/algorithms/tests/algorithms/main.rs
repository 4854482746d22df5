mod differences;
mod fixture;
mod imports;
mod language;
mod limits;
mod papers;
mod profiles;
