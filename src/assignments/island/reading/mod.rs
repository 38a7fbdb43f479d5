//! Reading a program's output, however it is laid out.

mod layout;
mod line;
mod number;
mod offsets;
mod tables;

pub use layout::{exact_layout_fault, is_ragged, layout_faults};
pub use line::reads_as_heading;
pub use number::Printed;
pub use offsets::{first_misplaced_byte, first_wrong_byte, offset_of_number};
pub use tables::{PerTable, Reading, read_tables};
