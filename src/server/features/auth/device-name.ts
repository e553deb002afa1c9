// The first match wins: Edge also says Chrome, Chrome also says Safari, and Android also says Linux.
const BROWSERS = {
  Edg: 'Edge',
  Firefox: 'Firefox',
  FxiOS: 'Firefox',
  Chrome: 'Chrome',
  CriOS: 'Chrome',
  Safari: 'Safari',
};
const SYSTEMS = {
  iPad: 'iPad',
  iPhone: 'iPhone',
  Android: 'Android',
  Windows: 'Windows',
  CrOS: 'ChromeOS',
  Macintosh: 'Mac',
  Linux: 'Linux',
};

/** Enough of a User-Agent for a person to recognise their own device, such as "Safari on iPad". */
export function deviceName(userAgent = ''): string {
  const find = (names: Record<string, string>): string | undefined =>
    Object.entries(names).find(([sign]) => userAgent.includes(sign))?.[1];
  return [find(BROWSERS) ?? 'A program', find(SYSTEMS)].filter(Boolean).join(' on ');
}
