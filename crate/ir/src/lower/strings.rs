//! F-strings, and strings that are names.

use ruff_python_ast as ast;

use super::{Lowerer, span};
use crate::*;

impl Lowerer {
    pub(super) fn formatted(&mut self, string: &ast::ExprFString) -> Operand {
        let fields: Vec<_> = string.value.elements().filter_map(|element| self.interpolate(element, true)).collect();
        let (mut prefix, mut suffix) = (String::new(), String::new());
        let mut is_after_field = false;
        for element in string.value.elements() {
            is_after_field |= element.is_interpolation();
            let text = element.as_literal().map_or("", |literal| &literal.value);
            if is_after_field { &mut suffix } else { &mut prefix }.push_str(text);
        }
        let is_name =
            |text: &str| text.chars().all(|letter| letter.is_alphanumeric() || letter == '_' || letter == '.');
        match fields[..] {
            [value] if !string.value.is_implicit_concatenated() && is_name(&prefix) && is_name(&suffix) => {
                let (prefix, suffix) = (self.intern(&prefix), self.intern(&suffix));
                self.compute(span(string), |result| Op::Join { result, prefix, value, suffix })
            }
            _ => Operand::Constant(Constant::AnyStr),
        }
    }

    /// Returns the value of a field, or nothing for plain text.
    pub(super) fn interpolate(
        &mut self,
        element: &ast::InterpolatedStringElement,
        is_formatted: bool,
    ) -> Option<Operand> {
        let field = element.as_interpolation()?;
        let value = self.expression(&field.expression);
        let conversion = match field.conversion {
            ast::ConversionFlag::None if field.debug_text.is_none() || field.format_spec.is_some() => {
                UnaryOperator::Format
            }
            ast::ConversionFlag::Str => UnaryOperator::Str,
            _ => UnaryOperator::Repr,
        };
        if is_formatted {
            self.unary(span(field), conversion, value);
        }
        field
            .format_spec
            .iter()
            .flat_map(|spec| &spec.elements)
            .for_each(|element| _ = self.interpolate(element, true));
        Some(value)
    }
}

/// Whether a string reads like `package.module.Class` or `module:function`, as settings and lazy tables name code.
pub fn is_dotted_name(text: &str) -> bool {
    let is_word = |part: &str| {
        part.starts_with(|first: char| !first.is_numeric()) && part.chars().all(|it| it.is_alphanumeric() || it == '_')
    };
    text.contains(['.', ':']) && text.split(['.', ':']).all(is_word)
}
