export function percentile(samples, share) {
  return samples.toSorted((a, b) => a - b)[Math.max(0, Math.ceil(share * samples.length) - 1)];
}

export const ms = (value) => `${Math.round(value).toLocaleString('en-US')} ms`;

export function fasterBy(measure, oursMs, baselineMs, target) {
  const ratio = baselineMs / oursMs;
  return {
    measure,
    ours: ms(oursMs),
    baseline: ms(baselineMs),
    result: `${ratio.toFixed(1)}x faster`,
    target: `${target}x`,
    met: ratio >= target,
  };
}
