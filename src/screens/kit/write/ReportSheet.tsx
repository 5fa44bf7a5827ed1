import type { Report } from '../../../engine/write/plan.ts';
import { describeFailure, describeReport } from '../../../engine/write/wording.ts';
import { useRoom, useSay } from '../../../ui/context.tsx';
import { Sheet } from '../../../ui/dialogs.tsx';
import { wrapped } from '../../../ui/Line.tsx';
import { Scroller } from '../../../ui/Scroller.tsx';

/** Every item of a batch that did not go through, and why. */
export function ReportSheet({ report, onClose }: { report: Report; onClose(): void }) {
  const say = useSay();
  const { width, height } = useRoom();
  const lines = report.results
    .filter(({ outcome }) => outcome !== 'done')
    .flatMap((result) =>
      wrapped(
        {
          text: describeFailure(result),
          tone: result.outcome === 'skipped' || result.isNewRequest ? undefined : 'bad',
        },
        say,
        width - 4,
      ),
    );
  return (
    <Sheet title={describeReport(report)} onClose={onClose}>
      <Scroller lines={lines} height={height - 2} />
    </Sheet>
  );
}
