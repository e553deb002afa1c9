import { Plus, X } from 'lucide-react';
import type { ReactNode } from 'react';
import type {
  Field,
  ListField,
  RecordField,
  ValueField,
} from '../../../domain/properties/fields.ts';
import { entriesIn, isRecord, partOf, textOf } from '../../../domain/properties/values.ts';
import { Button } from '../../ui/button.tsx';
import { Select, TextField } from '../../ui/fields.tsx';
import styles from './remote-properties.module.css';

/** Text that may be longer than this gets room for several lines. */
const LONG_TEXT = 1000;

interface Props<Kind extends Field = Field> {
  field: Kind;
  /** The paths whose errors show here. An input that stands for its whole list shows the list's too. */
  paths: [own: string, ...outer: string[]];
  value: unknown;
  onChange: (value: unknown) => void;
  errors: ReadonlyMap<string, string>;
}

/** The inputs for one property. Parts of its value that have no input are carried along untouched. */
export function PropertyInput({ field, ...props }: Props): ReactNode {
  if (field.kind === 'list') return <ListInput field={field} {...props} />;
  if (field.kind === 'record') return <RecordInput field={field} {...props} />;
  return <ValueInput field={field} {...props} />;
}

function errorOf({ paths, errors }: Props): string | undefined {
  return paths.map((path) => errors.get(path)).find(Boolean);
}

/** The one thing inside a list or a record takes over its name. */
function inPlaceOf({ label, help, readOnly }: Field, inner: Field): Field {
  return { ...inner, label, help: help || inner.help, readOnly: readOnly || inner.readOnly };
}

function ValueInput(props: Props<ValueField>): ReactNode {
  const { field, paths, onChange } = props;
  const { label, help, options, isOpen, readOnly, kind, range } = field;
  const value = textOf(props.value);
  const common = { name: paths[0], label, help, value, onChange, error: errorOf(props) };

  if (!isOpen) {
    const isListed = value === '' || options.some((option) => option.value === value);
    const unlisted = isListed ? [] : [{ value, label: value }];
    const all = [{ value: '', label: 'Not set' }, ...unlisted, ...options];
    return <Select {...common} options={all} disabled={readOnly} />;
  }
  // A one-line input would drop the line breaks of a text at its first edit.
  const isLong = kind === 'text' && ((range.max ?? 0) > LONG_TEXT || value.includes('\n'));
  return (
    <TextField
      {...common}
      rows={isLong ? 5 : undefined}
      suggestions={options}
      inputMode={kind === 'text' ? undefined : 'decimal'}
      isReadOnly={readOnly}
      autoComplete="off"
    />
  );
}

function Group({ children, ...props }: Props & { children: ReactNode }): ReactNode {
  const { label, help } = props.field;
  const error = errorOf(props);
  return (
    <fieldset className={styles.group} aria-invalid={error !== undefined}>
      <legend>{label}</legend>
      {children}
      {(error ?? help) && (
        <span className={error ? styles.error : styles.note}>{error ?? help}</span>
      )}
    </fieldset>
  );
}

function RecordInput(props: Props<RecordField>): ReactNode {
  const { field, paths, value, onChange, errors } = props;
  const isAlone = field.parts.size === 1;
  const inputs = Array.from(field.parts, ([name, part]) => (
    <PropertyInput
      key={name}
      field={
        isAlone ? inPlaceOf(field, part) : { ...part, readOnly: field.readOnly || part.readOnly }
      }
      paths={[`${paths[0]}.${name}`, ...(isAlone ? paths : [])]}
      value={partOf(value, name)}
      onChange={(next) => onChange({ ...(isRecord(value) && value), [name]: next })}
      errors={errors}
    />
  ));
  if (isAlone) return inputs;
  return (
    <Group {...props}>
      <div className={styles.parts}>{inputs}</div>
    </Group>
  );
}

function ListInput(props: Props<ListField>): ReactNode {
  const { field, paths, value, onChange, errors } = props;
  const { label, item, readOnly, range } = field;
  const entries = entriesIn(value).length > 0 ? entriesIn(value) : [null];
  const inputFor = (index: number, shown: Field, outer: string[] = []): ReactNode => (
    <PropertyInput
      field={shown}
      paths={[`${paths[0]}.${index}`, ...outer]}
      value={entries[index]}
      onChange={(next) => onChange(entries.with(index, next))}
      errors={errors}
    />
  );
  if (range.max === 1 && entries.length === 1) return inputFor(0, inPlaceOf(field, item), paths);

  return (
    <Group {...props}>
      {entries.map((_entry, index) => {
        const name = `${label} ${index + 1}`;
        return (
          <div key={index} className={styles.entry}>
            {inputFor(index, inPlaceOf({ ...field, label: name, help: '' }, withoutHelp(item)))}
            {!readOnly && (
              <Button
                variant="quiet"
                icon={X}
                aria-label={`Remove ${name}`}
                onPress={() => onChange(entries.toSpliced(index, 1))}
              />
            )}
          </div>
        );
      })}
      {!readOnly && entries.length < (range.max ?? Infinity) && (
        <div>
          <Button
            icon={Plus}
            aria-label={`Add to ${label}`}
            onPress={() => onChange([...entries, null])}
          >
            Add
          </Button>
        </div>
      )}
    </Group>
  );
}

/** A list's help is given once, and not under every entry. */
function withoutHelp(field: Field): Field {
  if (field.kind !== 'record' || field.parts.size > 1) return { ...field, help: '' };
  const parts = new Map(Array.from(field.parts, ([name, part]) => [name, withoutHelp(part)]));
  return { ...field, help: '', parts };
}
