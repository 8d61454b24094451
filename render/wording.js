// Makes words of a template, as game/message.py does. Scripts use the forms {name}, {count:,} and {count:# move|# moves}.
// Where a Chinese character meets a number, a Latin word, a path, a shape or quoted text, a space sets them off.
const MIXED = /\p{Script=Han}[0-9a-z'./]|[0-9a-z'./]\p{Script=Han}/iu;

function filled(field, values) {
  const [name, form] = field.split(":");
  if (!form) return String(values[name]);
  const number = values[name].toLocaleString("en");
  if (!form.includes("|")) return number;
  const [one, several] = form.split("|");
  return (values[name] === 1 ? one : several).replaceAll("#", number);
}

// `catalogue` has the language's templates by their English. A context stands before the sign \u0004.
export function worded(catalogue, kind, values) {
  const template = catalogue[kind] ?? kind.split("\u0004").at(-1);
  if (!values) return template;
  const parts = template.split(/\{(.*?)\}/).map((part, i) => (i % 2 ? filled(part, values) : part));
  return parts.reduce((text, part) => (MIXED.test(text.slice(-1) + part.charAt(0)) ? `${text} ${part}` : text + part));
}
