import { Component, type ReactNode } from 'react';
import { joined, type Phrase, t } from '../text/phrase.ts';
import { Paragraph } from './Line.tsx';

export const bugText = (error: unknown): Phrase => joined([t('程序出错：', 'A bug in lotdesk:'), String(error)]);

interface ErrorBoundaryProps {
  children: ReactNode;
  /** Shown below the error. */
  fallback?: ReactNode;
}

/** A part that fails to draw says so, and the rest of the console goes on. */
export class ErrorBoundary extends Component<ErrorBoundaryProps, { error?: unknown }> {
  override state: { error?: unknown } = {};

  static getDerivedStateFromError(error: unknown) {
    return { error };
  }

  override render() {
    if (this.state.error === undefined) return this.props.children;
    return (
      <>
        <Paragraph text={bugText(this.state.error)} tone="bad" />
        {this.props.fallback}
      </>
    );
  }
}
