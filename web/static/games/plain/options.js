// Fields for a game's options, from their JSON Schema. An option of any other kind keeps its default.

import { html } from "../../html.js";
import { Check, Field, Select } from "../../widgets/form.js";

const inWords = (name) =>
  String(name)
    .replaceAll("_", " ")
    .replace(/^./, (first) => first.toUpperCase());

function OptionField({ name, schema, value = schema.default, onChange }) {
  const { title: label = inWords(name), description: note, type, minimum, maximum } = schema;
  if (schema.enum) {
    const choices = schema.enum.map((choice) => [choice, inWords(choice)]);
    return html`<${Select} label=${label} options=${choices} value=${value} onChange=${onChange} />`;
  }
  if (type === "boolean") {
    return html`<${Check} label=${label} note=${note} checked=${value} onChange=${onChange} />`;
  }
  if (type !== "integer") return null;
  const changed = ({ target }) => target.value !== "" && onChange(target.valueAsNumber);
  const limits = { type: "number", required: true, min: minimum, max: maximum };
  return html`<${Field} label=${label} note=${note} ...${limits} defaultValue=${value} onInput=${changed} />`;
}

/** A schema with what its `$ref` leads to. */
export const resolved = (schema, root = schema) => ({
  ...root.$defs?.[schema.$ref?.split("/").at(-1)],
  ...schema,
});

export function optionFields(root) {
  const fields = Object.entries(resolved(root).properties ?? {});
  if (!fields.length) return undefined;
  return ({ options, onChange }) =>
    fields.map(
      ([name, schema]) => html`
        <${OptionField}
          name=${name}
          schema=${{ ...resolved(schema, root), title: schema.title }}
          value=${options[name]}
          onChange=${(value) => onChange({ ...options, [name]: value })}
        />
      `,
    );
}
