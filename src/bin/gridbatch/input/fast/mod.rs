//! What the readers' fast paths are made of. Each declines what it is not sure of, and the plain
//! reader takes that.

pub mod json;
pub mod stencil;
pub mod template;
