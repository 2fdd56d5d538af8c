//! All the sheets of one flood, as a pile on each patch.

use super::sheet::{BRIM, DRY, Sheet};
use crate::nav::{moves::Units, patch::Spot};

#[derive(Clone, Default)]
pub struct Piles {
    /// In the order of their making, after a dry one that lies under every pile.
    sheets: Vec<Sheet>,
    /// For each patch, the number of its top sheet plus `discarded`.
    tops: Vec<u32>,
    /// The sheets of earlier floods. Counting on from them empties every pile in no time.
    discarded: u32,
}

impl Piles {
    /// Empty piles. The system hands out their memory as it is first touched.
    pub fn new(patches: usize) -> Self {
        let mut sheets = Vec::with_capacity(2 * patches);
        sheets.push(Sheet::default());
        Self { sheets, tops: vec![0; patches], discarded: 0 }
    }

    pub fn patches(&self) -> usize {
        self.tops.len()
    }

    pub fn clear(&mut self) {
        self.discarded += self.sheets.drain(1..).len() as u32;
        if self.discarded > u32::MAX / 2 {
            (self.tops, self.discarded) = (vec![0; self.patches()], 0);
        }
    }

    /// Makes the system hand over now the memory for a sheet on every patch.
    pub fn claim_memory(&mut self) {
        let sheets = self.sheets.len();
        self.sheets.resize(sheets.max(self.patches()), Sheet::default());
        self.sheets.truncate(sheets);
    }

    pub fn bytes(&self) -> usize {
        size_of_val(&*self.sheets) + size_of_val(&*self.tops)
    }

    /// Every sheet, oldest first.
    pub fn sheets(&self) -> &[Sheet] {
        self.sheets.get(1..).unwrap_or_default()
    }

    /// The number of the top sheet on `patch`. Zero is the dry one.
    #[inline(always)]
    pub fn top_number(&self, patch: usize) -> u32 {
        self.tops[patch].saturating_sub(self.discarded)
    }

    #[inline(always)]
    pub fn top(&self, patch: usize) -> &Sheet {
        &self.sheets[self.top_number(patch) as usize]
    }

    #[inline(always)]
    pub fn push(&mut self, sheet: Sheet) {
        self.tops[sheet.patch as usize] = self.discarded + self.sheets.len() as u32;
        self.sheets.push(sheet);
    }

    /// Takes back the latest sheet.
    pub fn pop(&mut self) -> Option<Sheet> {
        let sheet = *self.sheets().last()?;
        self.tops[sheet.patch as usize] = self.discarded + sheet.earlier;
        self.sheets.pop()
    }

    /// The best cost so far for `spot`, or `Units::MAX` if it is dry.
    #[inline(always)]
    pub fn cost(&self, Spot { patch, column, row }: Spot) -> Units {
        if patch >= self.patches() {
            return Units::MAX;
        }
        let mut sheet = self.top(patch);
        while sheet.rows[row][column] == BRIM {
            sheet = &self.sheets[sheet.earlier as usize];
        }
        let level = sheet.rows[row][column];
        std::hint::select_unpredictable(level == DRY, Units::MAX, sheet.cost(level))
    }
}
