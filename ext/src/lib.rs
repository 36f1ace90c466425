//! Wiring between Ruby and the core. Only JSON text crosses, and no Ruby object is kept.

use activeadmin_mcp_core as mcp;
use bytes::Bytes;
use magnus::{Error, ExceptionClass, Module, Object, RModule, Ruby, function, method};

#[magnus::wrap(class = "ActiveadminMcp::Native::Exchange", free_immediately)]
struct Exchange(mcp::Exchange);

#[magnus::wrap(class = "ActiveadminMcp::Native::Catalog", free_immediately)]
struct Catalog(mcp::Catalog);

#[magnus::wrap(class = "ActiveadminMcp::Native::Secrets", free_immediately)]
struct Secrets(mcp::Secrets);

#[magnus::wrap(class = "ActiveadminMcp::Native::Sheet", free_immediately)]
struct Sheet(mcp::Sheet);

impl Exchange {
    fn receive(ruby: &Ruby, body: Bytes, context: String) -> Result<Self, Error> {
        enter(ruby, || mcp::Exchange::receive(&body, &context)).map(Self)
    }

    fn work(ruby: &Ruby, this: &Self) -> Result<String, Error> {
        enter(ruby, || this.0.work())
    }

    fn reply(ruby: &Ruby, this: &Self, answers: Vec<String>, secrets: &Secrets) -> Result<(u16, String), Error> {
        enter(ruby, || this.0.reply(&answers, &secrets.0)).map(|reply| (reply.status, reply.body))
    }
}

impl Catalog {
    fn build(ruby: &Ruby, survey: String) -> Result<Self, Error> {
        enter(ruby, || mcp::Catalog::build(&survey)).map(Self)
    }

    fn manifest(ruby: &Ruby, this: &Self) -> Result<String, Error> {
        enter(ruby, || this.0.manifest())
    }

    fn list(ruby: &Ruby, this: &Self, listing: String) -> Result<String, Error> {
        enter(ruby, || this.0.list(&listing))
    }

    fn check(ruby: &Ruby, this: &Self, tool: usize, arguments: String, circumstances: String) -> Result<String, Error> {
        enter(ruby, || this.0.check(tool, &arguments, &circumstances))
    }
}

impl Secrets {
    fn build(ruby: &Ruby, settings: String) -> Result<Self, Error> {
        enter(ruby, || mcp::Secrets::new(&settings)).map(Self)
    }

    fn attributes(ruby: &Ruby, this: &Self, model: String) -> Result<String, Error> {
        enter(ruby, || this.0.attributes(&model))
    }

    fn conceal(ruby: &Ruby, this: &Self, arguments: String, concealment: String) -> Result<String, Error> {
        enter(ruby, || this.0.conceal(&arguments, &concealment))
    }

    fn csv(ruby: &Ruby, this: &Self, rows: String, export: String) -> Result<String, Error> {
        enter(ruby, || this.0.csv(&rows, &export))
    }

    fn finish(ruby: &Ruby, this: &Self, report: String) -> Result<String, Error> {
        enter(ruby, || this.0.finish(&report))
    }
}

impl Sheet {
    fn open(ruby: &Ruby, file: Bytes, request: String) -> Result<Self, Error> {
        enter(ruby, || mcp::Sheet::open(&file, &request)).map(Self)
    }

    fn wanted(ruby: &Ruby, this: &Self) -> Result<String, Error> {
        enter(ruby, || this.0.wanted())
    }

    fn rows(ruby: &Ruby, this: &Self, found: String) -> Result<String, Error> {
        enter(ruby, || this.0.rows(&found))
    }
}

fn nearest_names(ruby: &Ruby, wrong: String, names: String) -> Result<String, Error> {
    enter(ruby, || mcp::nearest_names(&wrong, &names))
}

fn plan(ruby: &Ruby, question: String) -> Result<String, Error> {
    enter(ruby, || mcp::plan(&question))
}

fn fill(ruby: &Ruby, request: String, attributes: String) -> Result<String, Error> {
    enter(ruby, || mcp::fill(&request, &attributes))
}

fn match_pattern(ruby: &Ruby, pattern: String, texts: String) -> Result<String, Error> {
    enter(ruby, || mcp::match_pattern(&pattern, &texts))
}

fn plan_items(ruby: &Ruby, request: String) -> Result<String, Error> {
    enter(ruby, || mcp::plan_items(&request))
}

fn summarize(ruby: &Ruby, summary: String, items: String) -> Result<String, Error> {
    enter(ruby, || mcp::summarize(&summary, &items))
}

fn reverse_children(ruby: &Ruby, change: String) -> Result<String, Error> {
    enter(ruby, || mcp::reverse_children(&change))
}

fn read_client(ruby: &Ruby, body: Bytes, url: Option<String>) -> Result<String, Error> {
    enter(ruby, || mcp::read_client(&body, url.as_deref()))
}

fn match_redirect(ruby: &Ruby, address: String, registered: String) -> Result<String, Error> {
    enter(ruby, || mcp::match_redirect(&address, &registered))
}

fn enter<T>(ruby: &Ruby, entry: impl FnOnce() -> Result<T, mcp::Error>) -> Result<T, Error> {
    mcp::contain_panic(entry).or_else(|error| {
        let class: ExceptionClass = native_module(ruby)?.const_get("Error")?;
        Err(Error::new(class, error.to_string()))
    })
}

fn native_module(ruby: &Ruby) -> Result<RModule, Error> {
    ruby.define_module("ActiveadminMcp")?.define_module("Native")
}

#[magnus::init]
fn init(ruby: &Ruby) -> Result<(), Error> {
    let native = native_module(ruby)?;
    native.define_error("Error", ruby.exception_standard_error())?;
    native.define_singleton_method("nearest_names", function!(nearest_names, 2))?;
    native.define_singleton_method("plan", function!(plan, 1))?;
    native.define_singleton_method("fill", function!(fill, 2))?;
    native.define_singleton_method("match_pattern", function!(match_pattern, 2))?;
    native.define_singleton_method("plan_items", function!(plan_items, 1))?;
    native.define_singleton_method("summarize", function!(summarize, 2))?;
    native.define_singleton_method("reverse_children", function!(reverse_children, 1))?;
    native.define_singleton_method("read_client", function!(read_client, 2))?;
    native.define_singleton_method("match_redirect", function!(match_redirect, 2))?;

    let exchange = native.define_class("Exchange", ruby.class_object())?;
    exchange.define_singleton_method("receive", function!(Exchange::receive, 2))?;
    exchange.define_method("work", method!(Exchange::work, 0))?;
    exchange.define_method("reply", method!(Exchange::reply, 2))?;

    let catalog = native.define_class("Catalog", ruby.class_object())?;
    catalog.define_singleton_method("build", function!(Catalog::build, 1))?;
    catalog.define_method("manifest", method!(Catalog::manifest, 0))?;
    catalog.define_method("list", method!(Catalog::list, 1))?;
    catalog.define_method("check", method!(Catalog::check, 3))?;

    let sheet = native.define_class("Sheet", ruby.class_object())?;
    sheet.define_singleton_method("open", function!(Sheet::open, 2))?;
    sheet.define_method("wanted", method!(Sheet::wanted, 0))?;
    sheet.define_method("rows", method!(Sheet::rows, 1))?;

    let secrets = native.define_class("Secrets", ruby.class_object())?;
    secrets.define_singleton_method("build", function!(Secrets::build, 1))?;
    secrets.define_method("conceal", method!(Secrets::conceal, 2))?;
    secrets.define_method("csv", method!(Secrets::csv, 2))?;
    secrets.define_method("finish", method!(Secrets::finish, 1))?;
    secrets.define_method("attributes", method!(Secrets::attributes, 1))
}
