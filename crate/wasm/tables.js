// What the tests import in place of web/src/tables.js, when they share the page's build. None of them needs a table.

function absent() {
  throw new Error("The tests of the bindings have no tables.");
}

export {
  absent as character,
  absent as decode,
  absent as identifier,
  absent as encoding,
  absent as fits,
  absent as stdlib_row,
};
