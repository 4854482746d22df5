//! What a host says of an expression that it was asked to evaluate.

wire_types! {
    #[derive(Copy, Eq)]
    pub enum AnswerKind {
        Value,
        /// The object can never have the attribute.
        Absent,
        Raised,
        /// It is not on the list of what may be evaluated.
        Refused,
        TimedOut,
    }

    pub struct Answer {
        pub outcome: AnswerKind,
        /// Of a value.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub r#type: Option<String>,
        /// The name in the call graph of a function or a class.
        #[serde(default)]
        #[cfg_attr(test, ts(optional))]
        pub callee: Option<String>,
        /// The value does not depend on the contents of a mutable object.
        #[serde(default)]
        #[cfg_attr(test, ts(as = "Option<bool>", optional))]
        pub certain: bool,
    }
}
