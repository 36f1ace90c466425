use serde::Deserialize;
use serde_json::json;

use super::elicitation::{self, Question};
use super::era::{self, Era};
use super::fault::Fault;
use super::framing::{self, Identity};
use super::headers::Headers;
use super::message::{self, Ask, Rejection, Request, Work};
use super::resources;
use crate::arguments::did_you_mean;
use crate::json::{Json, ParseError};
use crate::results::{Finished, Report};
use crate::words::quote;
use crate::{Error, Secrets};

/// Each call in a batch is a controller request, and they all hold one server thread.
const MAX_BATCH: usize = 50;

/// One HTTP request, from its body to its reply. In between, the host does the [`work`](Self::work).
#[derive(Debug)]
pub struct Exchange {
    identity: Identity,
    body: Result<Body, Rejection>,
}

#[derive(Debug, PartialEq)]
pub struct Reply {
    pub status: u16,
    pub body: String,
}

#[derive(Debug)]
struct Body {
    requests: Vec<Request>,
    is_batch: bool,
}

#[derive(Deserialize)]
struct Context {
    headers: Option<Headers>,
    server: Identity,
}

/// The host's answer to a piece of work other than a list.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Answer {
    /// The page, as HTML.
    View(String),
    Report(Box<Report>),
    /// What [`Secrets::finish`] gave for an earlier call, as text.
    Replay(String),
    Question(Question),
    StaleState,
    /// `known` are the names of the tools that the caller may know of.
    UnknownTool {
        known: Vec<String>,
        read_only: bool,
    },
    Fault,
}

impl Exchange {
    /// `context` is `{"headers": …, "server": …}`, with `null` for headers outside HTTP.
    pub fn receive(body: &[u8], context: &str) -> Result<Self, Error> {
        let Context { headers, server } = serde_json::from_str(context)?;
        Ok(Self { identity: server, body: read_body(body, &headers.unwrap_or_else(Headers::absent)) })
    }

    /// What the host must answer, as a JSON list.
    pub fn work(&self) -> Result<String, Error> {
        Ok(serde_json::to_string(&self.host_work().collect::<Vec<_>>())?)
    }

    /// Takes one answer for each piece of work, in the same order.
    pub fn reply(&self, answers: &[String], secrets: &Secrets) -> Result<Reply, Error> {
        let expected = self.host_work().count();
        if answers.len() != expected {
            return Err(Error::AnswerCount { expected, given: answers.len() });
        }
        let body = match &self.body {
            Ok(body) => body,
            Err(Rejection { id, fault }) => return refuse(id.as_deref(), fault),
        };
        let mut answers = answers.iter();
        let mut replies = body
            .requests
            .iter()
            .map(|request| self.answer(request, &mut answers, secrets))
            .collect::<Result<Vec<_>, _>>()?;
        if body.is_batch && !replies.is_empty() {
            let bodies: Vec<String> = replies.into_iter().map(|reply| reply.body).collect();
            return Ok(Reply { status: 200, body: format!("[{}]", bodies.join(",")) });
        }
        Ok(replies.pop().unwrap_or(Reply { status: 202, body: String::new() }))
    }

    fn host_work(&self) -> impl Iterator<Item = &Work> {
        self.body.iter().flat_map(|body| &body.requests).filter_map(|request| match &request.ask {
            Ok(Ask::Host(work)) => Some(work),
            _ => None,
        })
    }

    fn answer<'a>(
        &self,
        Request { id, era, ask }: &Request,
        answers: &mut impl Iterator<Item = &'a String>,
        secrets: &Secrets,
    ) -> Result<Reply, Error> {
        let server = &self.identity;
        let body = match ask {
            Err(fault) => return refuse(Some(id), fault),
            Ok(Ask::Initialize { version }) => server.success(id, *era, server.initialized(version)),
            Ok(Ask::Discover) => server.success(id, *era, server.discovered()),
            Ok(Ask::Ping) => server.success(id, *era, json!({})),
            Ok(Ask::Resources) => server.success(id, *era, resources::list(*era)),
            Ok(Ask::ResourceTemplates) => server.success(id, *era, resources::templates(*era)),
            Ok(Ask::Host(Work::List)) => match answers.next().and_then(|answer| server.tool_list(id, *era, answer)) {
                Some(body) => body,
                None => return refuse(Some(id), &Fault::internal()),
            },
            Ok(Ask::Host(work)) => match (answers.next().map(|answer| serde_json::from_str(answer)).transpose()?, work)
            {
                (Some(Answer::View(page)), Work::View) => server.success(id, *era, resources::contents(*era, &page)),
                (Some(Answer::Report(report)), Work::Call { drawn, .. }) => {
                    let mut finished = report.finish(secrets)?;
                    let links = finished.take_links().filter(|_| *drawn);
                    server.linked_success(id, *era, finished.frame()?, links)
                }
                (Some(Answer::Replay(kept)), Work::Call { .. }) => {
                    server.success(id, *era, serde_json::from_str::<Finished>(&kept)?.replayed().frame()?)
                }
                (Some(Answer::Question(question)), Work::Call { .. }) => server.input_required(id, question.result()),
                (Some(Answer::StaleState), Work::Call { .. }) => return refuse(Some(id), &elicitation::stale_state()),
                (Some(Answer::UnknownTool { known, read_only }), Work::Call { name, .. }) => {
                    return refuse(Some(id), &unknown_tool(name, &known, read_only));
                }
                _ => return refuse(Some(id), &Fault::internal()),
            },
        }?;
        Ok(Reply { status: 200, body })
    }
}

fn refuse(id: Option<&Json>, fault: &Fault) -> Result<Reply, Error> {
    Ok(Reply { status: fault.status, body: framing::failure(id, fault)? })
}

/// The message is the same whether or not there is such a tool.
fn unknown_tool(name: &str, known: &[String], read_only: bool) -> Fault {
    let hint = did_you_mean(name, known.iter().map(String::as_str));
    let scope = if read_only { " This connection is read-only, so it has no tool that writes." } else { "" };
    Fault::invalid_params(format!(
        "Unknown tool {}.{hint}{scope} tools/list has the tools that you can use.",
        quote(name)
    ))
}

fn read_body(body: &[u8], headers: &Headers) -> Result<Body, Rejection> {
    if !headers.declare_json() {
        return Err(Fault::invalid_request("Content-Type must be application/json.").with_status(415).into());
    }
    let text = str::from_utf8(body).map_err(|_| Fault::parse_error("it is not valid UTF-8"))?;
    match Json::parse(text) {
        Ok(Json::List(messages)) => Ok(Body { requests: read_batch(&messages, headers)?, is_batch: true }),
        Ok(message) => Ok(Body { requests: Vec::from_iter(message::read(&message, headers)?), is_batch: false }),
        Err(error @ ParseError::Malformed(_)) => Err(Fault::parse_error(&error.to_string()).into()),
        Err(error) => Err(Fault::invalid_request(format!("The body is refused: {error}.")).into()),
    }
}

/// One malformed message refuses the whole batch, so that none of it runs.
fn read_batch(messages: &[Json], headers: &Headers) -> Result<Vec<Request>, Fault> {
    if !(1..=MAX_BATCH).contains(&messages.len()) {
        return Err(Fault::invalid_request(format!("A batch must hold from 1 to {MAX_BATCH} messages.")));
    }
    let mut requests = Vec::new();
    for message in messages {
        requests.extend(message::read(message, headers).map_err(|rejection| rejection.fault)?);
    }
    if headers.protocol_version().is_some_and(|version| version != era::OLDEST)
        || requests.iter().any(|request| request.era == Era::Modern)
    {
        return Err(Fault::invalid_request(format!("Only revision {} has batches.", era::OLDEST)));
    }
    if requests.iter().any(|request| matches!(request.ask, Ok(Ask::Initialize { .. }))) {
        return Err(Fault::invalid_request("initialize cannot be part of a batch."));
    }
    Ok(requests)
}
