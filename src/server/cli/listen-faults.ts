/** Says in an operator's words why a server could not listen. Any other error is given back. */
export function explainListenFault(error: unknown, host: string, port: number): unknown {
  const { code, syscall, hostname } = error as NodeJS.ErrnoException & { hostname?: string };
  const because = (reason: string): Error => new Error(reason, { cause: error });
  const noSuchHost = `${host} is not an address of this machine. Give --host 0.0.0.0 for all of them.`;

  if (syscall === 'getaddrinfo' && hostname === host) return because(noSuchHost);
  if (syscall !== 'listen') return error;
  if (code === 'EADDRINUSE')
    return because(`Port ${port} is already in use. Choose another with --port.`);
  if (code === 'EACCES')
    return because(`This user may not listen on port ${port}. Choose one above 1023 with --port.`);
  return code === 'EADDRNOTAVAIL' || code === 'EAFNOSUPPORT' ? because(noSuchHost) : error;
}
