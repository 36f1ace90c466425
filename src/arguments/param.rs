//! What a tool takes. Its schema, its coercion and its encoding all come from this one description.

use crate::json::Json;

#[derive(Debug, Clone)]
pub struct Param {
    /// What the client calls it.
    pub name: String,
    /// What the controller calls it.
    pub field: String,
    pub shape: Shape,
    pub required: bool,
    pub hint: Option<String>,
    pub default: Option<Json>,
    /// A form's text box, which a browser sends even when it is empty.
    pub always_sent: bool,
}

#[derive(Debug, Clone)]
pub enum Shape {
    Scalar(Scalar),
    List {
        item: Box<Shape>,
        may_be_empty: bool,
    },
    Fields(Vec<Param>),
    /// An object whose members were not declared.
    Untyped,
    /// Ransack conditions.
    Filters,
    /// What to enter in a form. It stays JSON text until the form is known.
    Attributes,
    File,
}

#[derive(Debug, Clone, Default)]
pub struct Scalar {
    pub kind: Kind,
    /// Empty where any value will do.
    pub choices: Vec<Json>,
    pub minimum: Option<Json>,
    pub maximum: Option<Json>,
    /// A JSON Schema format.
    pub format: Option<&'static str>,
}

#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub enum Kind {
    #[default]
    Text,
    Id,
    /// The name of a resource, a field or the like. A list of them may come as one string with commas.
    Name,
    Integer,
    Number,
    Boolean,
    Checkbox,
}

impl Param {
    pub fn new(name: &str, shape: Shape, required: bool, hint: String) -> Self {
        Self {
            name: name.to_owned(),
            field: name.to_owned(),
            shape,
            required,
            hint: Some(hint).filter(|hint| !hint.is_empty()),
            default: None,
            always_sent: false,
        }
    }
}

impl Shape {
    pub fn of(kind: Kind) -> Self {
        Self::Scalar(Scalar { kind, ..Scalar::default() })
    }

    pub fn is(&self, kind: Kind) -> bool {
        matches!(self, Self::Scalar(scalar) if scalar.kind == kind)
    }

    pub fn holds_file(&self) -> bool {
        match self.element() {
            Self::Fields(params) => params.iter().any(|param| param.shape.holds_file()),
            element => matches!(element, Self::File),
        }
    }

    /// The shape of one value: a list's item, or else the shape itself.
    pub fn element(&self) -> &Self {
        match self {
            Self::List { item, .. } => item,
            single => single,
        }
    }
}

impl Scalar {
    pub fn is_free_text(&self) -> bool {
        self.kind == Kind::Text && self.choices.is_empty() && self.format.is_none()
    }
}
