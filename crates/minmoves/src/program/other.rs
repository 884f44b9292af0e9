//! Without process groups, only the program itself is ended.

use std::io;
use std::process::{Child, Command};

pub struct Family {
    pub child: Child,
}

impl Family {
    pub fn spawn(command: &mut Command) -> io::Result<Self> {
        Ok(Self { child: command.spawn()? })
    }

    /// The console sends Ctrl-C to the program too.
    pub fn is_interrupted(&self) -> bool {
        false
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}
