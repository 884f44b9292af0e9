mod host;
mod pretence;
mod searches;
