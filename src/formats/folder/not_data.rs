//! The one list of what is not data, in a folder or an archive.

/// Why a folder of this name holds no data.
pub(super) fn folder(name: &str) -> Option<&'static str> {
    // Spark, Dask and the cluster start the names of their own records with an underscore.
    if name.starts_with(['.', '_']) {
        return Some("hidden");
    }
    match first_word(&name.to_lowercase()) {
        "readme" => Some("a README"),
        "license" | "licenses" | "licence" | "copying" => Some("a licence"),
        _ => None,
    }
}

/// Why a file of this name is not data.
pub(super) fn file(name: &str) -> Option<&'static str> {
    folder(name).or_else(|| by_name(&name.to_lowercase()))
}

fn by_name(name: &str) -> Option<&'static str> {
    let (stem, extension) = name.rsplit_once('.').unwrap_or((name, "txt"));
    Some(match (stem, extension) {
        ("thumbs", "db") | ("desktop", "ini") => "hidden",
        ("manifest" | "config" | "dataset_info" | "dataset_infos" | "dataset_dict", "json") => "a description",
        ("changelog" | "changes" | "notice" | "authors" | "contributors" | "contributing" | "citation", "txt") => {
            "a document"
        }
        (_, "md" | "markdown" | "rst" | "pdf" | "bib" | "cff") => "a document",
        (_, "png" | "jpg" | "jpeg" | "gif" | "svg" | "webp") => "a picture",
        (_, "py" | "pyc" | "ipynb" | "sh" | "r" | "js" | "rs" | "c" | "cpp" | "h" | "java") => "a program",
        ("makefile" | "dockerfile", "txt") => "a program",
        (_, "toml" | "yaml" | "yml" | "cfg" | "ini" | "lock") => "settings",
        (_, "txt") if first_word(stem) == "requirements" => "settings",
        (_, "crc" | "md5" | "sha256") | ("md5sums" | "sha256sums" | "checksums", "txt") => "checksums",
        (_, "partial" | "checkpoint") => "an unfinished run",
        (_, "arrow") if stem.starts_with("cache-") => "a cache",
        _ => return None,
    })
}

fn first_word(name: &str) -> &str {
    name.split(|c: char| !c.is_alphabetic()).next().unwrap_or_default()
}
