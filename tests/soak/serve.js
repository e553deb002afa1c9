// What `packhouse serve` does, with simulators in place of the platforms and the soak's clock.
import { startServer } from '../../dist/server/start.js';
import { fastClock } from './clock.js';

const { beganMs, ...options } = JSON.parse(process.argv[2]);

// Without its test it must not live on.
process.on('disconnect', () => process.exit(1));

await startServer({
  ...options,
  host: '127.0.0.1',
  clock: fastClock(beganMs),
  resolver: (name) => Promise.reject(new Error(`${name} is not simulated.`)),
  operator: { allowPrivateStores: true },
  timing: { tickMs: 200 },
});
process.send('listening');
