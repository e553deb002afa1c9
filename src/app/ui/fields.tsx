import { Check, Minus, Search, X } from 'lucide-react';
import { useId, type ComponentProps, type ReactNode } from 'react';
import {
  Button as AriaButton,
  FieldError,
  Input,
  Label,
  SearchField as AriaSearchField,
  Text,
  TextArea,
  TextField as AriaTextField,
  type TextFieldProps as AriaTextFieldProps,
} from 'react-aria-components';

import { cx } from './class-names.ts';
import styles from './fields.module.css';

interface Labelled {
  label: string;
  help?: ReactNode;
  error?: string;
}

interface TextFieldProps extends Labelled, Omit<AriaTextFieldProps, 'children' | 'className'> {
  placeholder?: string;
  /** More than one makes it a text area. */
  rows?: number;
  /** Offered while typing. Any other text is taken too. */
  suggestions?: readonly { value: string; label: string }[];
}

export function TextField({
  label,
  help,
  error,
  placeholder,
  rows,
  suggestions = [],
  ...props
}: TextFieldProps): ReactNode {
  const id = useId();
  const list = suggestions.length > 0 ? id : undefined;
  return (
    <AriaTextField
      {...props}
      className={styles.field}
      isInvalid={error !== undefined}
      validationBehavior="aria"
    >
      <Label className={styles.label}>{label}</Label>
      {rows ? (
        <TextArea className={styles.control} rows={rows} placeholder={placeholder} />
      ) : (
        <Input className={styles.control} placeholder={placeholder} list={list} />
      )}
      {list && (
        <datalist id={list}>
          {suggestions.map((each) => (
            <option key={each.value} {...each} />
          ))}
        </datalist>
      )}
      {help && !error && (
        <Text slot="description" className={styles.help}>
          {help}
        </Text>
      )}
      <FieldError className={styles.error}>{error}</FieldError>
    </AriaTextField>
  );
}

interface SelectProps extends Labelled, Omit<ComponentProps<'select'>, 'onChange'> {
  options: readonly { value: string; label: string }[];
  onChange: (value: string) => void;
}

/** The browser's own list, which is the best one on a tablet. */
export function Select({
  label,
  help,
  error,
  options,
  onChange,
  ...props
}: SelectProps): ReactNode {
  const id = useId();
  const note = error ?? help;
  return (
    <div className={styles.field}>
      <label className={styles.label} htmlFor={id}>
        {label}
      </label>
      <select
        {...props}
        id={id}
        className={styles.control}
        aria-invalid={error !== undefined}
        aria-describedby={note ? `${id}-note` : undefined}
        onChange={(event) => onChange(event.target.value)}
      >
        {options.map((option) => (
          <option key={option.value} value={option.value}>
            {option.label}
          </option>
        ))}
      </select>
      {note && (
        <span id={`${id}-note`} className={error ? styles.error : styles.help}>
          {note}
        </span>
      )}
    </div>
  );
}

interface SearchFieldProps {
  label: string;
  placeholder?: string;
  value: string;
  onChange: (value: string) => void;
  autoFocus?: boolean;
}

export function SearchField({ label, placeholder = label, ...props }: SearchFieldProps): ReactNode {
  return (
    <AriaSearchField {...props} aria-label={label} className={styles.search}>
      <Search />
      <Input className={styles.control} placeholder={placeholder} autoComplete="off" />
      {props.value !== '' && (
        <AriaButton className={styles.clear}>
          <X />
        </AriaButton>
      )}
    </AriaSearchField>
  );
}

interface ToggleProps extends Partial<Labelled> {
  'aria-label'?: string;
  name?: string;
  isDisabled?: boolean;
  isIndeterminate?: boolean;
  value: boolean;
  onChange: (value: boolean) => void;
}

/** The browser's own input, unseen over `children`. A list draws dozens at once, so it has no hooks. */
function Toggle({
  label,
  help,
  error,
  isDisabled,
  isIndeterminate = false,
  value,
  onChange,
  children,
  ...props
}: ToggleProps & { role?: 'switch'; children: ReactNode }): ReactNode {
  const note = error ?? help;
  return (
    <label className={cx(styles.toggle, !label && styles.bare)}>
      <input
        {...props}
        type="checkbox"
        // Safari's Tab key passes over a checkbox without this.
        tabIndex={0}
        ref={(input) => {
          if (input) input.indeterminate = isIndeterminate;
        }}
        disabled={isDisabled}
        checked={value}
        onChange={({ target }) => onChange(target.checked)}
      />
      {children}
      {label && (
        <span className={styles.toggleText}>
          {label}
          {note && <span className={error ? styles.error : styles.help}>{note}</span>}
        </span>
      )}
    </label>
  );
}

export function Checkbox(props: ToggleProps): ReactNode {
  return (
    <Toggle {...props}>
      <span className={styles.box}>
        {props.isIndeterminate ? <Minus /> : props.value && <Check />}
      </span>
    </Toggle>
  );
}

export function Switch(props: ToggleProps): ReactNode {
  return (
    <Toggle {...props} role="switch">
      <span className={styles.track} />
    </Toggle>
  );
}
