"""The work that answers each request about a Scene."""

from typing import assert_never

import segno

from svmviz import protocol
from svmviz.explain.status import pruning_remark
from svmviz.scene.fit import Fit
from svmviz.scene.saving import from_link, to_link
from svmviz.scene.scene import Scene
from svmviz.solver.solve import Resumable
from svmviz.views import opening, solver
from svmviz.views.exporting import points_csv
from svmviz.views.memo import Memo
from svmviz.views.page import PageName
from svmviz.views.pages import PAGES, page_of
from svmviz.views.pauses import blocking

# A denser code than this could not be scanned from across a room.
MAX_QR = 1200

FitRequest = protocol.Show | protocol.Probe | protocol.ExportCsv | protocol.FindDispensable
PlainRequest = protocol.OpenLink | protocol.RunCommand | protocol.MakeLink | protocol.Share


def page_name(request: FitRequest) -> PageName:
    return page_of(request.query) if isinstance(request, protocol.Show) else request.page


def answer_from_fit(request: FitRequest, scene: Scene, memo: Memo) -> Resumable[protocol.AnyReply]:
    page = PAGES[page_name(request)]
    match request:
        case protocol.Show(query, wants_link):
            view = yield from page.show(scene, query, memo)
            return protocol.Shown(view, _link(scene) if wants_link else None)
        case protocol.Probe(_, x, y, row):
            return protocol.Probed((yield from page.probe(scene, x, y, row, memo)))
        case protocol.ExportCsv(still=int(position)):
            return protocol.Csv((yield from solver.csv_at(scene, position, memo)))
        case protocol.ExportCsv():
            return protocol.Csv(points_csv(scene, (yield from page.fit_for(scene, memo))))
        case protocol.FindDispensable():
            fit = yield from page.fit_for(scene, memo)
            if not isinstance(fit, Fit):
                return protocol.Dispensable([], "")
            rows = fit.is_dispensable.nonzero()[0].tolist()
            return protocol.Dispensable(rows, pruning_remark(scene, fit))
    assert_never(request)


def answer_plainly(request: PlainRequest, scene: Scene) -> protocol.AnyReply:
    match request:
        case protocol.OpenLink(text):
            return protocol.NewScene(from_link(text))
        case protocol.RunCommand(command):
            changed = command.apply(scene)
            return protocol.NewScene(changed, command.remark(scene, changed))
        case protocol.MakeLink():
            return _link(scene)
        case protocol.Share(prefix):
            return _shared(scene, prefix)
    assert_never(request)


def preview_file(
    request: protocol.ReadFile, content: bytes, scene: Scene, memo: Memo
) -> Resumable[protocol.AnyReply]:
    choice = request.choice or opening.Choice()
    key = "file", request.upload, opening.reading_key(choice)
    found = yield from memo.get("file", key, lambda: blocking(opening.read, content, choice))
    preview = yield from blocking(opening.preview, found, request.name, choice, scene)
    return protocol.FilePreview(preview)


def _link(scene: Scene) -> protocol.Link:
    return protocol.Link(None if scene.is_private else to_link(scene))


def _shared(scene: Scene, prefix: str) -> protocol.Shared:
    link = to_link(scene)
    address = link and prefix + link
    if not address or len(address.encode()) > MAX_QR:
        return protocol.Shared(address, None)
    code = segno.make(address, error="L", micro=False)
    return protocol.Shared(address, ["".join(map(str, row)) for row in code.matrix])
