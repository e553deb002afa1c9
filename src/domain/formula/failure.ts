/** What is wrong with a formula or its inputs. It leaves this folder as a `FormulaError`. */
export class FormulaFailure extends Error {
  /** Arithmetic does not know where it stands in the text, so the evaluator fills this in. */
  position: number | undefined;

  constructor(message: string, position?: number) {
    super(message);
    this.position = position;
  }
}

/** Gives a failure its position, unless a part further inside the formula already has. */
export function located(error: unknown, position: number): unknown {
  if (error instanceof FormulaFailure) error.position ??= position;
  return error;
}
