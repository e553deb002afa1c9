import { useEffect, useEffectEvent, useRef, type ReactNode } from 'react';
import { Sightings } from '../../domain/packing/sightings.ts';

const FRAME_GAP_MS = 100;

export interface CodeReader {
  detect: (source: HTMLVideoElement) => Promise<{ rawValue: string }[]>;
}

function explainFailure(error: unknown): string {
  const name = error instanceof DOMException ? error.name : '';
  if (name === 'NotAllowedError')
    return "The camera is blocked. Allow it for this site in the browser's settings.";
  if (name === 'NotFoundError') return 'This device has no camera.';
  if (name === 'NotReadableError') return 'Another app is using the camera.';
  return 'The camera cannot read barcodes on this device. Use a scanner, or type the code.';
}

async function watch(
  video: HTMLVideoElement,
  reader: Props['reader'],
  signal: AbortSignal,
  onScan: (code: string) => void,
): Promise<void> {
  const detector = await reader();
  const sightings = new Sightings();
  const stream = await navigator.mediaDevices.getUserMedia({
    video: { facingMode: 'environment', width: { ideal: 1280 } },
  });
  try {
    video.srcObject = stream;
    while (!signal.aborted) {
      if (video.readyState >= video.HAVE_CURRENT_DATA && !document.hidden) {
        const codes = (await detector.detect(video)).map(({ rawValue }) => rawValue);
        const code = sightings.scanIn(codes, performance.now());
        if (code) onScan(code);
      }
      await new Promise((resolve) => setTimeout(resolve, FRAME_GAP_MS));
    }
  } finally {
    for (const track of stream.getTracks()) track.stop();
  }
}

interface Props {
  className: string | undefined;
  reader: () => CodeReader | Promise<CodeReader>;
  onScan: (code: string) => void;
  onFailure: (message: string) => void;
}

/** Reads barcodes for as long as it is shown. */
export function Camera({ className, reader, onScan, onFailure }: Props): ReactNode {
  const video = useRef<HTMLVideoElement>(null);
  const scanned = useEffectEvent(onScan);
  const failed = useEffectEvent(onFailure);

  useEffect(() => {
    if (!video.current) return;
    const closing = new AbortController();
    watch(video.current, reader, closing.signal, (code) => scanned(code)).catch(
      (error: unknown) => {
        if (!closing.signal.aborted) failed(explainFailure(error));
      },
    );
    return () => closing.abort();
  }, [reader]);

  return <video ref={video} className={className} aria-label="Camera" autoPlay muted playsInline />;
}
