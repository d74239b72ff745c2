//! Parses a `scalingModifiers` formula, with the precedence that the Expr language gives its operators.

use hpalab_messages::Message;
use hpalab_messages::scalers::problem as words;
use hpalab_model::scalers::formula::{Formula, Operation};

use crate::field::hint;

/// These bound the depth of the tree, and so the stack and the cost of each evaluation.
const MAX_TOKENS: usize = 400;
const MAX_DEPTH: usize = 40;
/// Longest first.
const SYMBOLS: &str = "** ?? && || == != <= >= + - * / % ^ < > ! ? : ( ) [ ] { } , #";
const INFIX: [(&str, u16, Operation); 18] = [
    ("or", 10, Operation::Or),
    ("||", 10, Operation::Or),
    ("and", 15, Operation::And),
    ("&&", 15, Operation::And),
    ("==", 20, Operation::Equal),
    ("!=", 20, Operation::Unequal),
    ("<", 20, Operation::Less),
    ("<=", 20, Operation::AtMost),
    (">", 20, Operation::Greater),
    (">=", 20, Operation::AtLeast),
    ("+", 30, Operation::Add),
    ("-", 30, Operation::Subtract),
    ("*", 60, Operation::Multiply),
    ("/", 60, Operation::Divide),
    ("%", 60, Operation::Remainder),
    ("**", 100, Operation::Power),
    ("^", 100, Operation::Power),
    ("??", 500, Operation::OrElse),
];
/// Each with the most arguments that it takes.
const FUNCTIONS: [(&str, usize, Operation); 13] = [
    ("float", 1, Operation::Float),
    ("int", 1, Operation::Int),
    ("abs", 1, Operation::Abs),
    ("ceil", 1, Operation::Ceil),
    ("floor", 1, Operation::Floor),
    ("round", 1, Operation::Round),
    ("min", MAX_TOKENS, Operation::Min),
    ("max", MAX_TOKENS, Operation::Max),
    ("sum", 1, Operation::Sum),
    ("mean", MAX_TOKENS, Operation::Mean),
    ("count", 2, Operation::Count),
    ("any", 2, Operation::Any),
    ("all", 2, Operation::All),
];

/// `names` holds, for each trigger, the name by which a formula may use it. A formula that KEDA's webhook refuses,
/// though its meaning is plain, comes with the reason.
pub(super) fn parse(text: &str, names: &[Option<&str>]) -> Result<(Formula, Option<Message>), Message> {
    let mut parser =
        Parser { tokens: &tokens(text)?, names, depth: 0, is_in_predicate: false, refusal: None };
    let formula = parser.expression(0)?;
    if !parser.tokens.is_empty() {
        return Err(parser.unexpected());
    }
    let refusal = parser.refusal.or_else(|| is_boolean(&formula).then(words::formula_gives_boolean));
    Ok((formula, refusal))
}

fn is_ordering(operation: Operation) -> bool {
    matches!(operation, Operation::Less | Operation::AtMost | Operation::Greater | Operation::AtLeast)
}

fn is_boolean(formula: &Formula) -> bool {
    use Operation::*;
    match formula {
        Formula::Apply(Choose, parts) => parts[1..].iter().all(is_boolean),
        Formula::Apply(operation, _) => {
            is_ordering(*operation) || matches!(operation, Equal | Unequal | And | Or | Not | Any | All)
        }
        other => matches!(other, Formula::Bool(_)),
    }
}

fn is_float(formula: &Formula) -> bool {
    use Operation::*;
    match formula {
        Formula::Number(number) => number.fract() != 0.0,
        Formula::Apply(Add | Subtract | Multiply | Negate | Abs, parts) => parts.iter().any(is_float),
        Formula::Apply(operation, _) => {
            matches!(operation, Divide | Power | Float | Ceil | Floor | Round | Mean)
        }
        other => matches!(other, Formula::Trigger(_)),
    }
}

fn tokens(text: &str) -> Result<Vec<&str>, Message> {
    let (mut tokens, mut rest) = (Vec::new(), text.trim_start());
    while let Some(first) = rest.chars().next() {
        let word = rest.find(|c: char| !c.is_alphanumeric() && !"_.$".contains(c)).unwrap_or(rest.len());
        let symbol = SYMBOLS.split(' ').find(|symbol| rest.starts_with(symbol));
        let (token, after) = rest.split_at(symbol.map_or(word.max(first.len_utf8()), str::len));
        tokens.push(token);
        rest = after.trim_start();
        if tokens.len() > MAX_TOKENS {
            return Err(words::formula_too_long());
        }
    }
    Ok(tokens)
}

struct Parser<'a> {
    tokens: &'a [&'a str],
    names: &'a [Option<&'a str>],
    depth: usize,
    is_in_predicate: bool,
    refusal: Option<Message>,
}

impl Parser<'_> {
    fn unexpected(&self) -> Message {
        self.tokens.first().map_or_else(words::formula_ends_early, words::formula_unexpected)
    }

    fn take(&mut self, token: &str) -> bool {
        let is_next = self.tokens.first() == Some(&token);
        self.tokens = &self.tokens[usize::from(is_next)..];
        is_next
    }

    fn expect(&mut self, token: &str) -> Result<(), Message> {
        if self.take(token) { Ok(()) } else { Err(self.unexpected()) }
    }

    /// With the operators that bind at least as tightly as `least`.
    fn expression(&mut self, least: u16) -> Result<Formula, Message> {
        self.depth += 1;
        if self.depth > MAX_DEPTH {
            return Err(words::formula_too_long());
        }
        let mut left = self.operand()?;
        // The operator before, and its right side.
        let mut last: Option<(Operation, Formula)> = None;
        while let Some(&(symbol, binding, operation)) =
            INFIX.iter().find(|infix| infix.1 >= least && self.take(infix.0))
        {
            let right = self.expression(binding + u16::from(operation != Operation::Power))?;
            if operation == Operation::Remainder && (is_float(&left) || is_float(&right)) {
                self.refusal = Some(words::formula_remainder());
            }
            left = match last.replace((operation, right.clone())) {
                // `a < b < c` is `a < b && b < c`.
                Some((before, middle)) if is_ordering(before) && is_ordering(operation) => {
                    if middle.cost() > MAX_TOKENS {
                        return Err(words::formula_too_long());
                    }
                    Formula::Apply(Operation::And, vec![left, Formula::Apply(operation, vec![middle, right])])
                }
                before => {
                    if operation != Operation::OrElse && matches!(before, Some((Operation::OrElse, _))) {
                        self.refusal = Some(words::formula_mixes(symbol));
                    }
                    Formula::Apply(operation, vec![left, right])
                }
            };
        }
        if least == 0 && self.take("?") {
            let if_true = self.expression(0)?;
            self.expect(":")?;
            left = Formula::Apply(Operation::Choose, vec![left, if_true, self.expression(0)?]);
        }
        self.depth -= 1;
        Ok(left)
    }

    fn operand(&mut self) -> Result<Formula, Message> {
        let (&token, rest) = self.tokens.split_first().ok_or_else(words::formula_ends_early)?;
        self.tokens = rest;
        Ok(match token {
            "-" => Formula::Apply(Operation::Negate, vec![self.expression(90)?]),
            "+" => self.expression(90)?,
            "!" | "not" => Formula::Apply(Operation::Not, vec![self.expression(50)?]),
            "(" => self.enclosed(")")?,
            "{" if self.is_in_predicate => self.enclosed("}")?,
            "#" if self.is_in_predicate => Formula::Item,
            "[" => Formula::List(self.list()?),
            "true" | "false" => Formula::Bool(token == "true"),
            "nil" => Formula::Nil,
            _ if token.starts_with(|c: char| c.is_ascii_digit() || c == '.') => {
                Formula::Number(token.replace('_', "").parse().map_err(|_| words::formula_unexpected(token))?)
            }
            _ if !token.starts_with(|c: char| c.is_alphabetic() || c == '_') => {
                return Err(words::formula_unexpected(token));
            }
            _ if self.take("(") => self.call(token)?,
            _ => Formula::Trigger(
                self.names.iter().position(|name| *name == Some(token)).ok_or_else(|| self.unknown(token))?,
            ),
        })
    }

    fn unknown(&self, name: &str) -> Message {
        let names = self.names.iter().flatten().copied();
        match names.clone().find(|known| known.split_once('-').is_some_and(|(first, _)| first == name)) {
            Some(hyphenated) => words::formula_hyphen(hyphenated),
            None if names.clone().next().is_none() => {
                words::formula_unknown_name(name, words::name_the_triggers())
            }
            None => words::formula_unknown_name(name, hint(name, names)),
        }
    }

    fn enclosed(&mut self, close: &str) -> Result<Formula, Message> {
        let inner = self.expression(0)?;
        self.expect(close).map(|()| inner)
    }

    fn list(&mut self) -> Result<Vec<Formula>, Message> {
        let mut items = vec![self.expression(0)?];
        while self.take(",") {
            items.push(self.expression(0)?);
        }
        self.expect("]").map(|()| items)
    }

    fn call(&mut self, name: &str) -> Result<Formula, Message> {
        let unknown =
            || words::formula_unknown_function(name, FUNCTIONS.map(|function| function.0).join("`, `"));
        let &(_, most, operation) =
            FUNCTIONS.iter().find(|function| function.0 == name).ok_or_else(unknown)?;
        let takes_predicate = matches!(operation, Operation::Count | Operation::Any | Operation::All);
        // Predicates within predicates would multiply the cost.
        if takes_predicate && self.is_in_predicate {
            return Err(words::formula_too_long());
        }
        let (mut arguments, outer) = (vec![self.expression(0)?], self.is_in_predicate);
        self.is_in_predicate |= takes_predicate;
        while arguments.len() < most && self.take(",") {
            arguments.push(self.expression(0)?);
        }
        self.is_in_predicate = outer;
        self.expect(")").map(|()| Formula::Apply(operation, arguments))
    }
}
