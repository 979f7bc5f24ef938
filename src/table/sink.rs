//! Where results go: through an encoder in each worker, to one sink on the calling thread.

use std::{any::Any, sync::Arc};

use super::{frame::Frame, projection::Projection, schema::Schema};
use crate::{error::Result, files::Fingerprint};

/// Some encoded results. Only the sink that made the encoder knows what is inside.
pub(crate) type Piece = Box<dyn Any + Send>;

/// The part of a format that runs in each worker.
pub(crate) trait Encoder: Send {
    /// Starts on a batch of this file, and says which columns it wants. `opens_output` is true for one batch at most:
    /// the first that has columns, unless an earlier run has written that.
    fn begin(&mut self, schema: &Arc<Schema>, opens_output: bool) -> Result<Arc<Projection>>;

    fn encode(&mut self, frame: &Frame<'_>) -> Result<()>;

    /// About how many bytes are waiting to be taken.
    fn pending_bytes(&self) -> usize;

    /// All that has been encoded since the last call, if anything has.
    fn take(&mut self) -> Result<Option<Piece>>;

    /// Does any work that the sink has handed back. It is called between batches, when no result waits for this worker.
    fn help_sink(&mut self) {}
}

/// The part of a format that gets the pieces in order.
pub(crate) trait Sink {
    fn encoder(&self) -> Box<dyn Encoder>;

    fn write(&mut self, piece: Piece) -> Result<()>;

    /// What has been written so far, if a later run could go on from it.
    fn fingerprint(&self) -> Option<Fingerprint> {
        None
    }

    /// Completes the output and puts it in its place. Without this, it is thrown away.
    fn finish(self: Box<Self>) -> Result<()>;
}
