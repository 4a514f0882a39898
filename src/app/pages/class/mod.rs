//! The pages for teaching a class: set homework, and mark it.

mod homework;
mod marking;
mod marks_table;
mod sheet;

pub(super) use self::homework::Homework;
pub(super) use self::marking::Marking;
