//! What the algorithms are built from. Packing, prefetching, memory booking and tracing are kept in
//! here, so that the algorithms can read like the book.

pub(crate) mod all_shortest;
pub(super) mod batch;
pub(crate) mod chunked_list;
pub(crate) mod distinct;
pub(super) mod estimates;
pub(crate) mod fifo_queue;
pub(crate) mod in_order;
pub(super) mod lifo_queue;
pub(crate) mod parallel;
pub(super) mod priority_queue;
pub(crate) mod reached;
pub(crate) mod remembered;
pub(crate) mod trace;
pub(super) mod tree;
pub(crate) mod tree_size;
