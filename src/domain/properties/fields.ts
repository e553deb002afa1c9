import type { PropertySchema } from '../wire/remote-properties.ts';

/** Deeper than any real property, so that a schema which refers to itself ends. */
const MAX_DEPTH = 8;

/** The part of JSON Schema that a form can show, with the keywords that Amazon adds. */
export interface SchemaNode {
  $ref?: string;
  type?: string;
  title?: string;
  description?: string;
  default?: unknown;
  editable?: boolean;
  hidden?: boolean;
  enum?: (string | number | boolean)[];
  enumNames?: string[];
  anyOf?: SchemaNode[];
  pattern?: string;
  minLength?: number;
  maxLength?: number;
  minUtf8ByteLength?: number;
  maxUtf8ByteLength?: number;
  minimum?: number;
  maximum?: number;
  items?: SchemaNode;
  minItems?: number;
  maxItems?: number;
  minUniqueItems?: number;
  maxUniqueItems?: number;
  selectors?: string[];
  properties?: Record<string, SchemaNode>;
  required?: string[];
}

export interface Option {
  value: string;
  label: string;
}

export interface Range {
  min?: number;
  max?: number;
}

interface Described {
  label: string;
  help: string;
  required: boolean;
  readOnly: boolean;
}

export interface ValueField extends Described {
  kind: 'text' | 'number' | 'integer' | 'boolean';
  options: Option[];
  /** The options are only suggestions. */
  isOpen: boolean;
  /** Of a number itself, or of a text's length. */
  range: Range;
  bytes: Range;
  pattern?: string;
}

export interface ListField extends Described {
  kind: 'list';
  item: Field;
  range: Range;
  /** The range holds for each set of entries that agree in these, as for each language. */
  selectors: string[];
}

export interface RecordField extends Described {
  kind: 'record';
  parts: Map<string, Field>;
  /** What an entry must carry and nobody types, such as its marketplace. */
  fixed: Record<string, unknown>;
}

export type Field = ValueField | ListField | RecordField;

export interface Section {
  title: string;
  fields: [name: string, field: Field][];
}

/** The properties that a form can show. Whatever it cannot is left as the channel has it. */
export function fieldsOf(schema: PropertySchema): Map<string, Field> {
  // The server has parsed every node before it stored the schema.
  const { definitions, ...root } = schema as SchemaNode & { definitions: Definitions };
  return partsOf(root, definitions, 0).parts;
}

export function sectionsOf(schema: PropertySchema): Section[] {
  const unplaced = fieldsOf(schema);
  const sections = schema.groups.map(({ title, names }) => ({
    title,
    fields: names.flatMap((name): Section['fields'] => {
      const field = unplaced.get(name);
      unplaced.delete(name);
      return field ? [[name, field]] : [];
    }),
  }));
  return [...sections, { title: 'Other', fields: [...unplaced] }].filter(
    ({ fields }) => fields.length > 0,
  );
}

export function labelFrom(name: string): string {
  const words = name.replace(/^\w+:/, '').replaceAll('_', ' ');
  return words.charAt(0).toUpperCase() + words.slice(1);
}

type Definitions = Partial<Record<string, SchemaNode>>;

function resolve(node: SchemaNode | undefined, definitions: Definitions): SchemaNode {
  const name = node?.$ref?.split('/').at(-1);
  return { ...(name && definitions[name]), ...node };
}

function partsOf(
  { properties = {}, required = [] }: SchemaNode,
  definitions: Definitions,
  depth: number,
): Pick<RecordField, 'parts' | 'fixed'> {
  const parts = new Map<string, Field>();
  const fixed = new Map<string, unknown>();
  for (const [name, source] of Object.entries(properties)) {
    const node = resolve(source, definitions);
    const isFixed = node.default !== undefined && (node.hidden === true || node.editable === false);
    // `hidden` is only advice, and no entry can be made without its required parts.
    const isShown = !isFixed && (!node.hidden || required.includes(name));
    const field = isShown && fieldOf(name, node, definitions, depth);
    if (isFixed) fixed.set(name, node.default);
    if (field) parts.set(name, { ...field, required: required.includes(name) });
  }
  return { parts, fixed: Object.fromEntries(fixed) };
}

function fieldOf(
  name: string,
  node: SchemaNode,
  definitions: Definitions,
  depth: number,
): Field | undefined {
  if (depth > MAX_DEPTH) return undefined;
  const described = {
    label: node.title ?? labelFrom(name),
    help: node.description ?? '',
    required: false,
    readOnly: node.editable === false,
  };

  if (node.type === 'array') {
    const item = fieldOf(name, resolve(node.items, definitions), definitions, depth + 1);
    const range = {
      min: node.minUniqueItems ?? node.minItems,
      max: node.maxUniqueItems ?? node.maxItems,
    };
    if (!item) return undefined;
    const readOnly = described.readOnly || item.readOnly;
    return { ...described, kind: 'list', readOnly, item, range, selectors: node.selectors ?? [] };
  }
  if (node.type === 'object') {
    const { parts, fixed } = partsOf(node, definitions, depth + 1);
    const readOnly = described.readOnly || [...parts.values()].every((part) => part.readOnly);
    return parts.size > 0 ? { ...described, kind: 'record', readOnly, parts, fixed } : undefined;
  }
  return valueFieldOf(described, node, definitions);
}

const VALUE_KINDS = new Map<string | undefined, ValueField['kind']>([
  ['string', 'text'],
  ['number', 'number'],
  ['integer', 'integer'],
  ['boolean', 'boolean'],
]);

function valueFieldOf(
  described: Described,
  node: SchemaNode,
  definitions: Definitions,
): ValueField | undefined {
  // "Any text, or one of these" is how a schema makes suggestions.
  const choices = node.anyOf?.map((each) => resolve(each, definitions)) ?? [];
  const kind = VALUE_KINDS.get(node.type ?? choices[0]?.type);
  if (!kind) return undefined;
  const listed = node.enum ? node : choices.find((each) => each.enum);
  const yesOrNo = kind === 'boolean' ? { enum: [true, false], enumNames: ['Yes', 'No'] } : {};
  const { enum: values = [], enumNames = [] }: SchemaNode = { ...yesOrNo, ...listed };

  return {
    ...described,
    kind,
    options: values.map((value, index) => ({
      value: String(value),
      label: enumNames[index] ?? String(value),
    })),
    isOpen: values.length === 0 || (!node.enum && choices.some((each) => !each.enum)),
    range:
      kind === 'text'
        ? { min: node.minLength, max: node.maxLength }
        : { min: node.minimum, max: node.maximum },
    bytes: { min: node.minUtf8ByteLength, max: node.maxUtf8ByteLength },
    pattern: node.pattern,
  };
}
