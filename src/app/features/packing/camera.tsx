import type { ComponentProps, ReactNode } from 'react';
import { Camera, type CodeReader } from '../../ui/camera.tsx';
import styles from './station.module.css';

declare const BarcodeDetector: new () => CodeReader;

export function cameraCanScan(): boolean {
  return 'BarcodeDetector' in globalThis && 'mediaDevices' in navigator;
}

const browsersReader = (): CodeReader => new BarcodeDetector();

export function StationCamera(
  props: Pick<ComponentProps<typeof Camera>, 'onScan' | 'onFailure'>,
): ReactNode {
  return <Camera {...props} className={styles.camera} reader={browsersReader} />;
}
