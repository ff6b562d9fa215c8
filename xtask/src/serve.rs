//! A web server for this computer alone.

use std::{fs, path::Path};

use anyhow::{anyhow, ensure};
use tiny_http::{Header, Response, Server};

const TYPES: &[(&str, &str)] = &[
    (".html", "text/html"),
    (".js", "text/javascript"),
    (".css", "text/css"),
    (".svg", "image/svg+xml"),
];

pub fn run(folder: &Path, port: u16) -> anyhow::Result<()> {
    let is_built = folder.join("index.html").is_file();
    ensure!(
        is_built,
        "{} has no page; `cargo xtask web` builds it",
        folder.display()
    );
    let server = Server::http(("127.0.0.1", port));
    let server = server.map_err(|cause| anyhow!("cannot listen on port {port}: {cause}"))?;
    let port = server.server_addr().to_ip().map_or(port, |it| it.port());
    println!("Open http://localhost:{port}/ in a browser. Ctrl+C stops the server.");
    for request in server.incoming_requests() {
        let response = file(folder, request.url());
        let missing = || Response::from_string("There is no such file.").with_status_code(404);
        // The browser may have gone.
        request.respond(response.unwrap_or_else(missing)).ok();
    }
    Ok(())
}

fn file(folder: &Path, url: &str) -> Option<Response<std::io::Cursor<Vec<u8>>>> {
    let name = match url.split('?').next()?.strip_prefix('/')? {
        "" => "index.html",
        name => name,
    };
    let is_plain = |part: &str| {
        part.starts_with(|it: char| it.is_ascii_alphanumeric()) && !part.contains(['\\', ':'])
    };
    let bytes = fs::read(name.split('/').all(is_plain).then(|| folder.join(name))?).ok()?;
    let kind = TYPES.iter().find(|it| name.ends_with(it.0));
    let kind = kind.map_or("application/octet-stream", |it| it.1);
    Some(Response::from_data(bytes).with_header(Header::from_bytes("Content-Type", kind).ok()?))
}
