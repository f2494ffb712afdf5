//! Where encoded bytes go.

pub trait Out {
    /// The buffer to append to.
    fn bytes(&mut self) -> &mut Vec<u8>;

    /// Lets the bytes so far leave, if they are many. A large result calls this as it grows.
    fn spill(&mut self) {}
}

impl Out for Vec<u8> {
    #[inline]
    fn bytes(&mut self) -> &mut Vec<u8> {
        self
    }
}
