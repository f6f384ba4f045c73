//! Every answer but a success: a status, and the JSON of a `Message`.

use std::fmt::Display;

use axum::Json;
use axum::body::to_bytes;
use axum::http::header::{CONTENT_LENGTH, CONTENT_TYPE};
use axum::http::{HeaderValue, StatusCode};
use axum::response::{IntoResponse, Response};
use rules_core::{AnyGameError, Coded, Message};

use crate::Failure;

pub(crate) struct Refusal(pub(crate) StatusCode, pub(crate) Message);

impl Refusal {
    pub(crate) fn new(status: StatusCode, code: &str, text: impl Display) -> Self {
        Self(status, Message::new(code, text))
    }

    pub(crate) fn malformed(text: impl Display) -> Self {
        Self::new(StatusCode::BAD_REQUEST, "malformed", text)
    }
}

impl From<AnyGameError> for Refusal {
    fn from(error: AnyGameError) -> Self {
        Self(StatusCode::CONFLICT, error.message())
    }
}

/// The cause of the server's own failure goes to its log, and not to the client.
impl From<Failure> for Refusal {
    fn from(failure: Failure) -> Self {
        eprintln!("{failure}");
        let text = "the server could not do that now";
        Self::new(StatusCode::SERVICE_UNAVAILABLE, "unavailable", text)
    }
}

impl IntoResponse for Refusal {
    fn into_response(self) -> Response {
        (self.0, Json(self.1)).into_response()
    }
}

/// Gives axum's own refusals, which are plain text, the same form as ours.
pub(crate) async fn as_message(response: Response) -> Response {
    let is_json = response.headers().get(CONTENT_TYPE).is_some_and(|it| it == "application/json");
    if is_json || !response.status().is_client_error() {
        return response;
    }
    let (mut head, body) = response.into_parts();
    let message = match head.status {
        StatusCode::NOT_FOUND => Message::new("unknown-route", "there is no such route"),
        StatusCode::METHOD_NOT_ALLOWED => {
            Message::new("wrong-method", "this route does not take that method")
        }
        StatusCode::PAYLOAD_TOO_LARGE => Message::new("too-large", "the request is too large"),
        _ => {
            let text = to_bytes(body, usize::MAX).await.unwrap_or_default();
            Message::new("malformed", String::from_utf8_lossy(&text))
        }
    };
    head.headers.remove(CONTENT_LENGTH);
    head.headers.insert(CONTENT_TYPE, HeaderValue::from_static("application/json"));
    (head, Json(message)).into_response()
}
