//! Whole sums of money, as a spreadsheet formats them.

const CURRENCIES: [char; 3] = ['$', '£', '€'];
/// What stands between groups of three digits. A point does too in some countries, but there it
/// cannot be told from a decimal point.
const SEPARATORS: [char; 6] = [',', ' ', '\u{a0}', '\u{202f}', '\'', '’'];

/// What a cell that should hold money says.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum Money {
    /// A whole sum, in bare digits.
    Whole(String),
    /// A number whose value depends on the country, such as `1.500` or `12,50`.
    Ambiguous,
    /// Anything else.
    Other,
}

impl Money {
    /// Reads `$900`, `900 €`, `1,000`, `1 000`, `$1,000.00` and the accountant's zero, `$-`.
    pub fn read(cell: &str) -> Self {
        let number = without_currency(cell);
        if number == "-" && cell != "-" {
            return Self::Whole("0".to_owned());
        }
        let (whole, decimals) = number.split_once('.').unwrap_or((number, "0"));
        let groups: Vec<&str> = whole.split(SEPARATORS).collect();
        let is_whole = match groups[..] {
            [digits] => is_digits(digits),
            [first, ref others @ ..] => leads(first) && others.iter().all(|group| follows(group)),
            [] => false,
        };
        let is_numeric = number.split('.').flat_map(|part| part.split(SEPARATORS)).all(is_digits);
        match decimals {
            "0" | "00" if is_whole => Self::Whole(groups.concat()),
            _ if is_whole && decimals.len() < 3 || !is_numeric => Self::Other,
            _ => Self::Ambiguous,
        }
    }
}

/// Whether two cells in a row read better as one sum that its comma has split, as `1` and `500`
/// do. `900` and `500` do so only in a row that `has_surplus` cells.
pub fn may_be_split(cell: &str, next: &str, has_surplus: bool) -> bool {
    let (first, next) = (without_currency(cell), next.strip_suffix(".00").unwrap_or(next));
    leads(first) && follows(next) && (has_surplus || first.len() < 3 || next.starts_with('0'))
}

fn without_currency(cell: &str) -> &str {
    let bare = cell.strip_prefix(CURRENCIES).or_else(|| cell.strip_suffix(CURRENCIES));
    bare.unwrap_or(cell).trim()
}

fn is_digits(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn leads(group: &str) -> bool {
    is_digits(group) && group.len() <= 3 && !group.starts_with('0')
}

fn follows(group: &str) -> bool {
    is_digits(group) && group.len() == 3
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn formatted_money_is_its_digits() {
        for cell in ["$1000", "$ 1,000.00", "1,000", "£1,000", "1\u{202f}000\u{a0}€", "1'000 $"]
        {
            assert_eq!(Money::read(cell), Money::Whole("1000".into()), "{cell}");
        }
        assert_eq!(Money::read("$12,345,678"), Money::Whole("12345678".into()));
        assert_eq!(Money::read("$ -"), Money::Whole("0".into()));
    }

    #[test]
    fn a_number_that_depends_on_the_country_is_not_guessed() {
        for cell in ["1.000", "$1.500", "900,00 €", "1.000,00", "1,00", "0,500", "1000,000", "9 00"]
        {
            assert_eq!(Money::read(cell), Money::Ambiguous, "{cell}");
        }
        for cell in ["", "$", "-", "lots", "$900.50", "-$5", "($5)", "$$9", "$9$", "1,000,", "9k"] {
            assert_eq!(Money::read(cell), Money::Other, "{cell}");
        }
    }
}
