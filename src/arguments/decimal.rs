//! Numbers as exact decimal text. Ruby's `"1e3".to_i` is 1, so a body never gets an exponent.

/// The most digits that a number may have when it is written out.
pub const MAX_DIGITS: usize = 100;

#[derive(Debug, PartialEq)]
pub enum Unreadable {
    NotANumber,
    TooLong,
}

#[derive(Debug)]
pub struct Decimal {
    negative: bool,
    whole: String,
    fraction: String,
}

impl Decimal {
    pub fn parse(text: &str) -> Result<Self, Unreadable> {
        let (negative, unsigned) = split_sign(text.trim());
        let (mantissa, exponent) = unsigned.split_once(['e', 'E']).unwrap_or((unsigned, "0"));
        let (whole, fraction) = mantissa.split_once('.').unwrap_or((mantissa, ""));
        let (shifts_left, shift) = split_sign(exponent);
        let digits = format!("{whole}{fraction}");
        if !all_digits(&digits) || !all_digits(shift) {
            return Err(Unreadable::NotANumber);
        }
        let shift = shift.parse::<usize>().ok().filter(|shift| shift.saturating_add(digits.len()) <= MAX_DIGITS);
        let shift = shift.ok_or(Unreadable::TooLong)?;

        let zeros = "0".repeat(shift);
        let (padded, point) = if shifts_left {
            (format!("{zeros}{digits}"), whole.len())
        } else {
            (format!("{digits:0<width$}", width = whole.len() + shift), whole.len() + shift)
        };
        let (whole, fraction) = padded.split_at(point);
        Ok(Self { negative, whole: whole.trim_start_matches('0').to_owned(), fraction: fraction.to_owned() })
    }

    /// `None` where a fraction would be lost.
    pub fn integer_text(&self) -> Option<String> {
        is_zero(&self.fraction).then(|| self.written(""))
    }

    pub fn text(&self) -> String {
        self.written(&self.fraction)
    }

    /// How many digits count, before and after the point.
    pub fn digits(&self) -> (usize, usize) {
        (self.whole.len(), self.fraction.trim_end_matches('0').len())
    }

    pub fn equals(&self, other: &Self) -> bool {
        self.written(self.fraction.trim_end_matches('0')) == other.written(other.fraction.trim_end_matches('0'))
    }

    fn written(&self, fraction: &str) -> String {
        let sign = if self.negative && !(is_zero(&self.whole) && is_zero(fraction)) { "-" } else { "" };
        let point = if fraction.is_empty() { "" } else { "." };
        format!("{sign}{:0>1}{point}{fraction}", self.whole)
    }
}

fn split_sign(text: &str) -> (bool, &str) {
    (text.starts_with('-'), text.strip_prefix(['-', '+']).unwrap_or(text))
}

fn all_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn is_zero(digits: &str) -> bool {
    digits.bytes().all(|digit| digit == b'0')
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn writes_numbers_out_exactly() {
        for (given, written) in [
            ("1e3", "1000"),
            ("1.25E1", "12.5"),
            ("15e-3", "0.015"),
            (" +007.50 ", "7.50"),
            (".5", "0.5"),
            ("-0", "0"),
            ("-12345678901234567890.123456789", "-12345678901234567890.123456789"),
        ] {
            assert_eq!(Decimal::parse(given).unwrap().text(), written);
        }
    }

    #[test]
    fn refuses_what_is_no_number() {
        for given in ["", ".", "-", "1e", "1,000", "1_000", "0x10", "NaN", "1.2.3", "--1", "١"] {
            assert_eq!(Decimal::parse(given).unwrap_err(), Unreadable::NotANumber, "{given}");
        }
        assert_eq!(Decimal::parse("1e999999999999999999999").unwrap_err(), Unreadable::TooLong);
    }
}
