//! A game with nothing left to a seed.

use crate::games::job::Subject;
use crate::record::notation::Move;
use crate::record::{Datum, Fields};
use crate::rules::Position;
use crate::rules::minefield::Field;

#[derive(Clone, Debug, Default)]
pub struct Script {
    pub field: Field,
    pub start: Position,
    pub moves: Vec<Move>,
}

impl Subject for Script {
    fn describe(&self, fields: &mut impl Fields) {
        fields.put("field", Some(Datum::Figure(&self.field)));
        fields.put("start", Some(Datum::Position(self.start)));
        fields.put("moves", Some(Datum::Moves(&self.moves)));
    }
}
