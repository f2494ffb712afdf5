//! A result describes itself once, and every output format and `check` work from that.

use super::datum::Datum;
use super::display::Palette;
use super::word::Word;
use crate::rules::Error;

/// The result for one record.
pub trait Report {
    fn word(&self) -> Word;

    fn fault(&self) -> Option<&Error>;

    /// Why no record can be answered, which ends the run.
    #[inline]
    fn fatal_fault(&self) -> Option<&str> {
        None
    }

    /// Puts the result's own keys.
    fn result(&self, fields: &mut impl Fields);

    /// Puts the keys that `--with` adds.
    fn extras(&self, _: &mut impl Fields) {}

    /// The result's own keys in a few words for people, unless they are a picture.
    fn headline(&self) -> Option<String> {
        None
    }

    /// Lines that show the result to people, below its headline.
    fn drawing(&self, _: Palette) -> Vec<String> {
        Vec::new()
    }

    /// A small number that two reports share only if they are the same, so that what was made of
    /// one, such as its bytes, may be used again for the other.
    fn memo_key(&self) -> Option<u16> {
        None
    }

    /// Puts every key, in order.
    #[inline]
    fn describe(&self, fields: &mut impl Fields) {
        self.result(fields);
        fields.put_error(self.fault());
        self.extras(fields);
    }
}

/// Takes the keys of a report. A key without a value is put too, so that columns stay fixed.
pub trait Fields {
    fn put(&mut self, key: &'static str, datum: Option<Datum<'_>>);

    /// Puts keys that belong under one, which only a format that can nest has.
    fn put_group(&mut self, _key: &'static str, members: &[(&'static str, Option<Datum<'_>>)]) {
        for &(key, datum) in members {
            self.put(key, datum);
        }
    }

    /// Puts an error as three keys.
    fn put_error(&mut self, error: Option<&Error>) {
        let kind = error.map(Error::kind);
        self.put("error_code", kind.map(|kind| Datum::Word(kind.code())));
        self.put(
            "error_message",
            kind.map(|kind| Datum::Word(kind.message())),
        );
        self.put(
            "error_detail",
            error.and_then(Error::detail).map(Datum::text),
        );
    }
}

/// Collects the keys alone.
impl Fields for Vec<&'static str> {
    fn put(&mut self, key: &'static str, _: Option<Datum<'_>>) {
        self.push(key);
    }
}
