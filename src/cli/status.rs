//! The exit status.

#[derive(Clone, Copy)]
pub enum Status {
    Success = 0,
    /// A record was an error, or a check did not pass.
    Errors = 1,
    /// Wrong usage, or a failed read or write.
    Trouble = 2,
}

impl Status {
    pub fn of(has_read_all: bool, is_all_well: bool) -> Self {
        match (has_read_all, is_all_well) {
            (false, _) => Self::Trouble,
            (true, false) => Self::Errors,
            (true, true) => Self::Success,
        }
    }
}
