export type RefusalCode =
  | 'invalid_input'
  | 'not_signed_in'
  | 'wrong_credentials'
  | 'csrf_expired'
  | 'forbidden'
  | 'not_found'
  | 'wrong_user'
  | 'unknown_command'
  | 'restored'
  | 'setup_closed'
  | 'status_changed'
  | 'order_changed'
  | 'setting_changed'
  | 'move_not_allowed'
  | 'already_linked'
  | 'in_use'
  | 'throttled'
  | 'rate_limited'
  | 'too_large'
  | 'last_owner'
  | 'mail_failed'
  | 'pack_has_no_stock'
  | 'newer_count'
  | 'billed'
  | 'bad_signature'
  | 'no_postage'
  | 'too_little_postage'
  | 'bad_address'
  | 'rate_expired'
  | 'payment_failed'
  | 'payment_repeated'
  | 'payment_unsettled'
  | 'channel_unavailable';

export type FieldErrors = Record<string, string[]>;

/**
 * An expected "no". Throwing one rolls the transaction back; the edge that started the work turns
 * it into an HTTP answer, a rejected receipt or a line on standard error.
 */
export class Refusal extends Error {
  readonly code: RefusalCode;
  readonly errors: FieldErrors | undefined;

  constructor(code: RefusalCode, message: string, errors?: FieldErrors) {
    super(message);
    this.name = 'Refusal';
    this.code = code;
    this.errors = errors;
  }

  /** The message for places that cannot show errors beside fields. */
  get explanation(): string {
    if (!this.errors) return this.message;
    const fields = Object.entries(this.errors);
    return fields.map(([field, messages]) => `${field}: ${messages.join(' ')}`).join(' ');
  }
}

export function invalidFields(errors: FieldErrors): Refusal {
  return new Refusal('invalid_input', 'Invalid input parameters.', errors);
}

export function invalidField(field: string, message: string): Refusal {
  return invalidFields({ [field]: [message] });
}

export function notFound(thing: string): Refusal {
  return new Refusal('not_found', `That ${thing} does not exist.`);
}

export function messageOf(error: unknown): string {
  if (error instanceof Refusal) return error.explanation;
  return error instanceof Error ? error.message : String(error);
}
