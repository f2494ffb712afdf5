//! A game with nothing left to a seed.

use gridbatch::Position;
use gridbatch::minefield::Field;

use crate::games::job::Subject;
use crate::model::notation::Move;
use crate::model::{Datum, Fields};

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
