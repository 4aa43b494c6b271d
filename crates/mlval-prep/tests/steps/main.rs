//! What each step does to small tables.

mod usual;
