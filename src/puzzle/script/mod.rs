//! The user's own heuristic, written in Rhai.

pub(super) mod board;
pub(super) mod globe;
#[cfg(test)]
mod tests;

use std::fmt;
use std::sync::Arc;

use rhai::packages::{Package, StandardPackage};
use rhai::{AST, CallFnOptions, Dynamic, Engine, EvalAltResult, Scope};

use super::domain::ScriptState;
use super::{Body, Domain, Position, Puzzle, dispatch};
use crate::search::{self, Control, Halt, Monitor};
use crate::system::thread_time::thread_time;

/// What one call of `estimate` may use.
const MAX_OPERATIONS: u64 = 200_000;
const MAX_TIME: std::time::Duration = std::time::Duration::from_millis(500);
const MAX_ITEMS: usize = 10_000;
const MAX_SOURCE_BYTES: usize = 1 << 20;
/// Operations between two readings of the clock.
const CLOCK_STRIDE: u64 = 512;

/// A Rhai script that compiles, and defines `fn estimate(state)`. `docs/scripts.md` lists what it can read.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Script {
    name: Arc<str>,
    source: Arc<str>,
}

/// What is wrong with a script.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub struct ScriptError {
    pub(crate) line: Option<usize>,
    pub(crate) cause: String,
}

impl fmt::Display for ScriptError {
    fn fmt(&self, out: &mut fmt::Formatter) -> fmt::Result {
        match self.line {
            Some(line) => write!(out, "line {line}: {}", self.cause),
            None => out.write_str(&self.cause),
        }
    }
}

impl ScriptError {
    fn unplaced(cause: impl Into<String>) -> Self {
        Self {
            line: None,
            cause: cause.into(),
        }
    }
}

impl Script {
    /// Compiles `source`. `name` is what reports call the script.
    ///
    /// # Errors
    /// If `source` does not compile, or has no `estimate` function of one parameter.
    pub fn new(name: &str, source: &str) -> Result<Self, ScriptError> {
        compile(&sandbox(), source)?;
        let [name, source] = [name, source].map(Arc::from);
        Ok(Self { name, source })
    }

    pub(crate) fn check_length(source: &str) -> Result<(), ScriptError> {
        if source.len() > MAX_SOURCE_BYTES {
            Err(ScriptError::unplaced("a script may be 1 MiB long at most"))
        } else {
            Ok(())
        }
    }

    /// The name that the script was given.
    pub fn name(&self) -> &str {
        &self.name
    }
}

/// An engine that reaches nothing outside itself, and cannot run or grow for ever.
fn sandbox() -> Engine {
    let mut engine = Engine::new_raw();
    engine
        .register_global_module(StandardPackage::new().as_shared_module())
        .set_max_operations(MAX_OPERATIONS)
        .set_max_call_levels(24)
        .set_max_expr_depths(64, 48)
        .set_max_variables(256)
        .set_max_string_size(MAX_ITEMS)
        .set_max_array_size(MAX_ITEMS)
        .set_max_map_size(MAX_ITEMS)
        .set_fail_on_invalid_map_property(true)
        .disable_symbol("eval")
        // The caps on size do not look inside a curried function.
        .disable_symbol("curry")
        // Sleep would take no operations, and so escape the cap.
        .register_fn("sleep", |_: i64| ())
        .register_fn("sleep", |_: f64| ())
        // Most languages spell it so, and a whole number is already round.
        .register_fn("ceil", f64::ceil);
    for rounding in ["ceil", "ceiling", "floor", "round"] {
        engine.register_fn(rounding, |whole: i64| whole);
    }

    engine
}

fn compile(engine: &Engine, source: &str) -> Result<AST, ScriptError> {
    Script::check_length(source)?;
    let program = engine.compile(source).map_err(|error| ScriptError {
        line: error.position().line(),
        cause: error.err_type().to_string(),
    })?;
    if program
        .iter_functions()
        .any(|function| function.name == "estimate" && function.params.len() == 1)
    {
        Ok(program)
    } else {
        Err(ScriptError::unplaced(
            "the script must define `fn estimate(state)`",
        ))
    }
}

/// A script, ready to be called on the positions of one puzzle.
pub(crate) struct Evaluator {
    name: Arc<str>,
    engine: Engine,
    program: AST,
    state: ScriptState,
    control: Control,
}

impl Evaluator {
    pub(crate) fn new(
        script: &Script,
        puzzle: &Puzzle,
        monitor: &mut Monitor,
    ) -> Result<Self, Halt> {
        let mut engine = sandbox();
        let control = monitor.control().clone();
        let watched = control.clone();
        let began = std::cell::Cell::new(None);
        engine.on_progress(move |operations| {
            // One operation can be a whole sort, so their count alone does not bound the time.
            let is_due = operations.is_multiple_of(CLOCK_STRIDE);
            let now = if is_due { thread_time() } else { None };
            if operations == CLOCK_STRIDE {
                began.set(now);
            }
            let too_long = now
                .zip(began.get())
                .is_some_and(|(now, began)| now.saturating_sub(began) > MAX_TIME);
            (too_long || watched.is_cancelled()).then_some(Dynamic::UNIT)
        });
        let program =
            compile(&engine, &script.source).map_err(|error| Halt::Failed(error.to_string()))?;
        let state = dispatch!(&puzzle.body, Body(body) => body.script_state(&mut engine, monitor)?);
        Ok(Self {
            name: script.name.clone(),
            engine,
            program,
            state,
            control,
        })
    }

    /// The script's value for a position. Each call starts afresh, so an estimate depends on the position alone.
    pub(crate) fn call(&self, position: &Position) -> Result<f64, ScriptError> {
        let arguments = ((self.state)(*position),);
        let value: Dynamic = self
            .engine
            .call_fn_with_options(
                // So that `estimate` sees what the script declares at its top.
                CallFnOptions::new().rewind_scope(false),
                &mut Scope::new(),
                &self.program,
                "estimate",
                arguments,
            )
            .map_err(|error| explain(*error))?;
        let whole = value.as_int().map(|whole| whole as f64);
        match value.as_float().or(whole) {
            Ok(number) if number >= 0.0 && number.is_finite() => Ok(number),
            Ok(number) => Err(ScriptError::unplaced(format!(
                "`estimate` gave {number}, but an estimate is a finite number from 0 up"
            ))),
            Err(_) if value.is_unit() => Err(ScriptError::unplaced(
                "`estimate` gave nothing: end it with a number, or use `return`",
            )),
            Err(kind) => Err(ScriptError::unplaced(format!(
                "`estimate` gave a value of type {}, not a number",
                self.engine.map_type_name(kind)
            ))),
        }
    }
}

impl<Input: Copy + Into<Position>> search::Heuristic<Input> for Evaluator {
    fn estimate(&self, &input: &Input) -> Result<f64, Halt> {
        self.call(&input.into())
            .map_err(|error| match self.control.is_cancelled() {
                true => Halt::Cancelled,
                false => Halt::Failed(format!("{}: {error}", self.name)),
            })
    }
}

fn explain(mut error: EvalAltResult) -> ScriptError {
    let line = error.take_position().line();
    let cause = match error {
        EvalAltResult::ErrorInFunctionCall(_, _, inner, _) => {
            let inner = explain(*inner);
            let line = inner.line.or(line);
            return ScriptError { line, ..inner };
        }
        EvalAltResult::ErrorTooManyOperations(_) => {
            format!(
                "one estimate took more than {MAX_OPERATIONS} operations: is there an endless loop?"
            )
        }
        EvalAltResult::ErrorDataTooLarge(..) => {
            format!("a string, an array or a map grew too large: each may hold {MAX_ITEMS} items")
        }
        EvalAltResult::ErrorTerminated(..) => {
            format!("one estimate took more than {MAX_TIME:?}: is there an endless loop?")
        }
        EvalAltResult::ErrorVariableNotFound(name, _) => {
            format!(
                "`{name}` is not declared here. Only `estimate` sees what is declared outside a function"
            )
        }
        EvalAltResult::ErrorStackOverflow(_) => {
            "the calls go too deep: is there an endless recursion?".to_owned()
        }
        // Rhai's own words for this speak of getters, with the property and the type in quotes.
        EvalAltResult::ErrorDotExpr(words, _) => match words.split('\'').collect::<Vec<_>>()[..] {
            [
                _,
                property @ ("tiles" | "tokens" | "targets" | "width" | "height"),
                _,
                kind @ ("globe" | "sliding puzzle"),
                _,
            ] => {
                format!("a {kind} has no `{property}`: this script is for the other kind of puzzle")
            }
            ["Unknown property ", property, _, kind, _] => format!("a {kind} has no `{property}`"),
            _ => words,
        },
        other => other.to_string(),
    };
    ScriptError { line, cause }
}
