//! The pages for teaching a class: set homework, and mark it.

mod example;
mod hand_in_files;
mod homework;
mod making;
mod marking;
mod marks_table;
mod open_set;
mod order_form;
mod scoring;
mod set_folder;
mod set_summary;
mod sheet;

pub(crate) use self::homework::Homework;
pub(super) use self::marking::Marking;
