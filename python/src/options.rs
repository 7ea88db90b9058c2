//! The keyword arguments that every call takes: how boards are written, the rules and the limits.

use std::path::PathBuf;
use std::time::Duration;

use pyo3::prelude::*;
use pyo3::types::{PyBool, PyDict};
use slidetab::{Budget, Cache};

use crate::arguments::{Object, amount, expected, for_each_keyword, integer, parsed, text, whole};
use crate::error::Result;
use crate::spelling::Spelling;

const MOST_THREADS: usize = 1024;

#[derive(Default)]
pub struct Options {
    pub spelling: Spelling,
    pub budget: Budget,
    pub threads: Option<usize>,
    /// `Some(None)` keeps tables in memory alone.
    cache: Option<Option<Cache>>,
    cache_limit: Option<u64>,
    pub progress: Option<Py<PyAny>>,
}

impl Options {
    pub fn new(keywords: &Bound<'_, PyDict>) -> Result<Self> {
        let mut options = Self::default();
        for_each_keyword(Some(keywords), |name, value| options.set(name, value))?;
        options.spelling.integers.check().map(|()| options)
    }

    pub fn cache(&self) -> Option<Cache> {
        let cache = self.cache.clone().unwrap_or_else(Cache::from_environment)?;
        Some(self.cache_limit.into_iter().fold(cache, Cache::size_limit))
    }

    fn set(&mut self, name: &str, value: Option<&Object<'_>>) -> Result<()> {
        match (name, value) {
            ("time_limit", Some(value)) => self.budget = self.budget.clone().time(seconds(value)?),
            ("node_limit", Some(value)) => {
                self.budget = self.budget.clone().nodes(whole(name, value)?)
            }
            ("memory", Some(value)) => {
                self.budget = self.budget.clone().memory(bytes(name, value, 1)?)
            }
            ("time_limit" | "node_limit" | "memory", None) => {}
            ("metric", _) => {
                self.spelling.metric = value.map(|value| parsed(name, value)).transpose()?;
            }
            ("threads", _) => self.threads = value.map(threads).transpose()?,
            ("cache_dir", _) => self.cache = value.map(cache).transpose()?,
            ("cache_limit", _) => {
                self.cache_limit = value.map(|value| bytes(name, value, 0)).transpose()?;
            }
            ("progress", Some(value)) if !value.is_callable() => {
                return Err(expected(name, "a function", value));
            }
            ("progress", _) => self.progress = value.map(|value| value.clone().unbind()),
            _ => self.spelling.set(name, value)?,
        }
        Ok(())
    }
}

fn seconds(value: &Object<'_>) -> Result<Duration> {
    let seconds =
        amount(value).ok_or_else(|| expected("time_limit", "a number of seconds", value))?;
    Duration::try_from_secs_f64(seconds).map_err(|_| expected("time_limit", "finite", value))
}

fn bytes(name: &str, value: &Object<'_>, least: u64) -> Result<u64> {
    let bytes = match text(name, value) {
        Ok(text) => slidetab::text::parse_memory(&text).ok(),
        Err(_) => integer(value),
    };
    let bytes = bytes.filter(|&bytes| bytes >= least);
    bytes.ok_or_else(|| expected(name, "a number of bytes, or a size such as '512M'", value))
}

fn threads(value: &Object<'_>) -> Result<usize> {
    let threads = integer(value).filter(|threads| (1..=MOST_THREADS).contains(threads));
    threads.ok_or_else(|| expected("threads", &format!("from 1 to {MOST_THREADS}"), value))
}

fn cache(value: &Object<'_>) -> Result<Option<Cache>> {
    if value.is(&*PyBool::new(value.py(), false)) {
        return Ok(None);
    }
    let folder = value.extract::<PathBuf>().ok().filter(|path| !path.as_os_str().is_empty());
    let folder = folder.ok_or_else(|| expected("cache_dir", "a path, or False", value))?;
    Ok(Some(Cache::new(folder)))
}
