//! The pages for teaching a class: check one answer, set homework, and mark it.

mod check;
mod homework;
mod marking;
mod parts;
mod sheet;

pub(super) use self::check::Check;
pub(super) use self::homework::Homework;
pub(super) use self::marking::Marking;
