//! The one page in which a client can draw a result (MCP Apps), as tools and resources both name it.

/// Short, since each tool that has the view repeats it.
pub const URI: &str = "ui://admin/view";
pub const MIME_TYPE: &str = "text/html;profile=mcp-app";
pub const EXTENSION: &str = "io.modelcontextprotocol/ui";
/// In a result's `_meta`, which a client gives to the view and not to the model.
pub const LINKS_KEY: &str = "activeadmin_mcp/links";
