//! Reads line numbers from what `string.dump` makes in Lua 5.4.
//!
//! Lua's own API tells the lines of a function only once there is a closure of it, so it would miss every function
//! within one that is never called.

use std::collections::BTreeSet;

const SIGNATURE: &[u8] = b"\x1bLua\x54";
/// After the signature: the format, checks of the number types, and the number of upvalues.
const REST_OF_HEADER: usize = 27;
const INSTRUCTION_SIZE: usize = 4;
const NUMBER_SIZE: usize = 8;
const UPVALUE_SIZE: usize = 3;
/// The low four bits of a constant's tag.
const NUMBER: u8 = 3;
const STRING: u8 = 4;
/// In place of a step from the last instruction's line: this one's is in the list of whole line numbers.
const WHOLE_LINE: i8 = -128;

/// One function's code on one line. `function Crab:turn() self.facing = -self.facing end` has two: the top level
/// defines the method there, which says nothing of whether it was ever called.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FunctionLine {
    pub line: u32,
    /// The function's first and last lines, which are 0 for a file's top level.
    pub function: (u32, u32),
}

/// `None` if it is not a dump with debug information.
pub fn lines_with_code(dump: &[u8]) -> Option<BTreeSet<FunctionLine>> {
    let (mut reader, mut found) = (Reader(dump.strip_prefix(SIGNATURE)?), BTreeSet::new());
    reader.take(REST_OF_HEADER)?;
    reader.function(&mut found)?;
    reader.0.is_empty().then_some(found)
}

struct Reader<'a>(&'a [u8]);

impl<'a> Reader<'a> {
    fn take(&mut self, length: usize) -> Option<&'a [u8]> {
        self.0.split_off(..length)
    }

    fn byte(&mut self) -> Option<u8> {
        self.0.split_off_first().copied()
    }

    /// Seven bits to a byte, the highest first. The last byte has its top bit set.
    fn number(&mut self) -> Option<usize> {
        let mut number = 0;
        loop {
            let byte = self.byte()?;
            number = number << 7 | usize::from(byte & 0x7f);
            if byte & 0x80 != 0 {
                return Some(number);
            }
        }
    }

    /// A count, and then that many items of one size.
    fn array(&mut self, item_size: usize) -> Option<&'a [u8]> {
        let count = self.number()?;
        self.take(count * item_size)
    }

    /// A count, and then that many items for `item` to read.
    fn list<T>(&mut self, mut item: impl FnMut(&mut Self) -> Option<T>) -> Option<Vec<T>> {
        (0..self.number()?).map(|_| item(self)).collect()
    }

    fn string(&mut self) -> Option<&'a [u8]> {
        let length = self.number()?.saturating_sub(1);
        self.take(length)
    }

    fn constant(&mut self) -> Option<&'a [u8]> {
        match self.byte()? & 0x0f {
            NUMBER => self.take(NUMBER_SIZE),
            STRING => self.string(),
            _ => Some(&[]),
        }
    }

    fn function(&mut self, found: &mut BTreeSet<FunctionLine>) -> Option<()> {
        let _source = self.string()?;
        let function = (self.number()? as u32, self.number()? as u32);
        let (_parameters, is_vararg, _stack_size) = (self.byte()?, self.byte()? != 0, self.byte()?);
        let instructions = self.array(INSTRUCTION_SIZE)?.len() / INSTRUCTION_SIZE;
        let _constants = self.list(Reader::constant)?;
        let _upvalues = self.array(UPVALUE_SIZE)?;
        self.list(|reader| reader.function(found))?;
        let steps = self.array(1)?;
        let mut whole_lines = self.list(|reader| reader.number().and_then(|_index| reader.number()))?.into_iter();
        let _locals = self.list(|reader| Some((reader.string()?, reader.number()?, reader.number()?)))?;
        let _upvalue_names = self.list(Reader::string)?;

        let mut line = function.0;
        // The last instruction is a return that the compiler adds, whether or not it can be reached.
        for (index, &step) in steps.get(..instructions.checked_sub(1)?)?.iter().enumerate() {
            line = match step as i8 {
                WHOLE_LINE => whole_lines.next()? as u32,
                step => line.checked_add_signed(step.into())?,
            };
            // The first of a function with `...` only gathers the arguments, and no hook sees it.
            if index > 0 || !is_vararg {
                found.insert(FunctionLine { line, function });
            }
        }
        Some(())
    }
}
