"""The networks. OpenCV is quickest where a layer's width is a multiple of 16 or 24."""

from __future__ import annotations

import torch
from torch import Tensor, nn

from vision.read.critic import PLANES
from vision.read.network import CENTRE_STRIDE, COMPARED, MARK_SIZES, SCORE_SIZES, Sign

WIDTH = 128  # numbers that describe a site
TWIN_LOOK = 48  # numbers by which nodes are paired
VIEWS, LOOK, MESSAGE = 4, SCORE_SIZES[-1], 15  # ways to compare sites, and the numbers of each


def _layer(inputs: int, outputs: int, size: int, stride: int = 1, padding: int = 1) -> nn.Module:
    convolution = nn.Conv2d(inputs, outputs, size, stride, padding, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


def _mixing(inputs: int) -> nn.Module:
    return nn.Sequential(nn.Conv2d(inputs, WIDTH, 1, bias=False), nn.BatchNorm2d(WIDTH))


def _pooled(sites: Tensor) -> Tensor:
    return torch.cat([sites.mean((2, 3), keepdim=True), sites.amax((2, 3), keepdim=True)], 1)


class _Neighbours(nn.Module):
    """Lets each site learn from the sites around it."""

    def __init__(self) -> None:
        super().__init__()
        self.change = nn.Sequential(_layer(WIDTH, WIDTH, 3), _mixing(WIDTH))

    def forward(self, sites: Tensor) -> Tensor:
        return torch.relu(sites + self.change(sites))


class _Comparison(nn.Module):
    """Tells each site how many others look like it, what those are, and what the board is like.

    Most sites look alike, so those are cells; two are a pair; one of its kind is a start.
    """

    def __init__(self) -> None:
        super().__init__()
        self.looks = nn.Conv2d(WIDTH, VIEWS * LOOK, 1)
        self.messages = nn.Conv2d(WIDTH, VIEWS * (MESSAGE + 1), 1)
        self.board = _summary()
        self.own = nn.Conv2d(WIDTH, WIDTH, 1)
        self.heard = nn.Conv2d(VIEWS * (MESSAGE + 2), WIDTH, 1)
        self.change = _mixing(WIDTH)

    def forward(self, sites: Tensor) -> tuple[Tensor, Tensor]:
        """The sites, and their looks in the first view."""
        count, _, rows, columns = sites.shape
        every_look = self.looks(sites).float() / 2
        looks = every_look.reshape(count * VIEWS, LOOK, -1)
        said = self.messages(sites).reshape(count * VIEWS, MESSAGE + 1, -1)
        say = torch.sigmoid(said[:, :1])  # so that a view may leave out the page around the board
        # Minus the squared distance between each two looks, as one product.
        sizes = (looks * looks).sum(1, keepdim=True)
        ones = sizes * 0 + 1
        others = torch.cat([2 * looks, -sizes, -ones], 1).transpose(1, 2)
        with torch.autocast(sites.device.type, enabled=False):  # a difference of large numbers
            near = others @ torch.cat([looks, ones, sizes], 1)
        sums = torch.cat([say, say * said[:, 1:]], 1) @ torch.exp(near.clamp(min=-30))
        alike = sums[:, :1] + 0.2
        heard = torch.cat([torch.log(alike), 1 / (alike + 0.3), sums[:, 1:] / alike], 1)
        whole = self.board(_pooled(sites))
        known = self.own(sites) + self.heard(heard.reshape(count, -1, rows, columns))
        # OpenCV would not broadcast it by itself.
        change = self.change(torch.relu(known + whole.expand(-1, -1, rows, columns)))
        return torch.relu(sites + change), every_look[:, :LOOK]


def _summary() -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(2 * WIDTH, WIDTH, 1), nn.LeakyReLU(0.1), nn.Conv2d(WIDTH, WIDTH, 1)
    )


class SiteNetwork(nn.Module):
    """From a plate of any size, at 24 pixels a site, to `Scores` for each site."""

    def __init__(self) -> None:
        super().__init__()
        self.stem = nn.Sequential(
            _layer(20, 32, 3, 2, 0), _layer(32, 80, 3, 2), _layer(80, WIDTH, 3, 3, 0), _Neighbours()
        )
        self.comparisons = nn.ModuleList(_Comparison() for _ in range(4))
        self.neighbours = nn.ModuleList(
            nn.Sequential(*(_Neighbours() for _ in range(depth))) for depth in (1, 2, 1, 1)
        )
        self.answer = nn.Conv2d(WIDTH, sum(SCORE_SIZES[:-1]), 1)

    def forward(self, planes: Tensor) -> Tensor:
        sites, looks = self.stem(planes), []
        for compare, mix in zip(self.comparisons, self.neighbours, strict=True):
            sites, look = compare(sites)
            sites = mix(sites)
            looks.append(look)
        return torch.cat([self.answer(sites), looks[0]], 1)


class CentreNetwork(nn.Module):
    """From a picture of any size to the log-odds of a cell's centre, for each 2 by 2 pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.near = nn.Sequential(_layer(64, 32, 1, 1, 0), _layer(32, 48, 3, 2), _layer(48, 48, 3))
        self.far = nn.Sequential(_layer(48, 64, 3, 2), _layer(64, 64, 3))
        self.farther = nn.Sequential(_layer(64, 64, 3), _layer(64, 64, 3))
        self.back = nn.Sequential(_layer(64, 4 * 48, 1, 1, 0), nn.PixelShuffle(2))
        self.both = nn.Sequential(_layer(48, 48, 3), _layer(48, 48, 1, 1, 0))
        self.answer = nn.Conv2d(48, (CENTRE_STRIDE // 2) ** 2, 1)

    def forward(self, planes: Tensor) -> Tensor:
        near = self.near(planes)
        far = self.far(near)
        # Most of a picture is no centre.
        answer: Tensor = self.answer(self.both(near + self.back(far + self.farther(far)))) - 3
        return answer


class _Plain(nn.Module):
    def __init__(self, layers: list[nn.Module], width: int, answers: int) -> None:
        super().__init__()
        self.layers = nn.Sequential(*layers, _layer(width, width, 1, 1, 0))
        self.answer = nn.Conv2d(width, answers, 1)

    def forward(self, planes: Tensor) -> Tensor:
        answer: Tensor = self.answer(self.layers(planes))
        return answer


def _tile_layers() -> list[nn.Module]:
    """From one tile to 192 numbers, wherever in it the mark is."""
    layers = [_layer(16, 32, 2, 1, 0), _layer(32, 64, 3, 2), _layer(64, 96, 3, 2)]
    layers += [_layer(96, 96, 3), _layer(96, 192, 3, 1, 0), nn.MaxPool2d(4)]
    return [*layers, _layer(192, 192, 1, 1, 0)]


def mark_network() -> nn.Module:
    """From one tile to `MarkScores`."""
    return _Plain(_tile_layers(), 192, sum(MARK_SIZES))


class EndNetwork(nn.Module):
    """From `COMPARED` tiles of each board to the `Sign` of each. The first is an empty cell."""

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(*_tile_layers(), _layer(192, WIDTH, 1, 1, 0))
        self.empty = nn.Conv2d(WIDTH, WIDTH, 1)
        self.beside = nn.Sequential(_layer(WIDTH, WIDTH, 1, 1, 0), _mixing(WIDTH))
        self.comparisons = nn.ModuleList(_Comparison() for _ in range(2))
        self.last = _layer(WIDTH, WIDTH, 1, 1, 0)
        self.answer = nn.Conv2d(WIDTH, len(Sign), 1)

    def forward(self, planes: Tensor) -> Tensor:
        tiles = self.layers(planes).reshape(-1, COMPARED, WIDTH, 1).transpose(1, 2)
        empty = torch.cat([self.empty(tiles[:, :, :1])] * COMPARED, 2)  # `expand` crashes OpenCV
        tiles = torch.relu(tiles + self.beside(tiles - empty))
        for compare in self.comparisons:
            tiles, _ = compare(tiles)
        answer: Tensor = self.answer(self.last(tiles))
        return answer


class TwinNetwork(nn.Module):
    """From each board's column of tiles to a look for each, which only its twin comes close to.

    What sets two pairs apart differs from board to board, and so does what may differ in twins.
    """

    def __init__(self) -> None:
        super().__init__()
        self.layers = nn.Sequential(*_tile_layers(), _layer(192, WIDTH, 1, 1, 0))
        self.comparisons = nn.ModuleList(_Comparison() for _ in range(2))
        self.answer = nn.Conv2d(WIDTH, TWIN_LOOK, 1)
        self.answer_scale = nn.Conv2d(2 * WIDTH, TWIN_LOOK, 1)

    def forward(self, planes: Tensor) -> Tensor:
        count, depth, _, side = planes.shape
        each = planes.permute(0, 2, 3, 1).reshape(-1, side, side, depth).permute(0, 3, 1, 2)
        tiles = self.layers(each).reshape(count, -1, WIDTH, 1).transpose(1, 2)
        for compare in self.comparisons:
            tiles, _ = compare(tiles)
        scale = torch.sigmoid(self.answer_scale(_pooled(tiles)) / 4)
        answer: Tensor = self.answer(tiles) * scale.expand(-1, -1, tiles.shape[2], 1)
        return answer


def screen_network() -> nn.Module:
    """From a small copy of the whole picture, with a board masked, to one log-odds."""
    layers = [_layer(4, 24, 4, 4, 0), _layer(24, 48, 3, 2), _layer(48, 64, 3, 2), _layer(64, 64, 3)]
    return _Plain([*layers, _layer(64, 96, 3, 2), _layer(96, 96, 3, 1, 0)], 96, 1)


class Critic(nn.Module):
    """From the planes of a guess to one log-odds, whatever the order and number of its sites."""

    def __init__(self) -> None:
        super().__init__()
        self.sites = nn.Sequential(_layer(PLANES, 128, 1, 1, 0), _layer(128, 96, 1, 1, 0))
        self.whole = nn.Sequential(
            nn.Conv2d(192, 128, 1), nn.ReLU(), nn.Conv2d(128, 128, 1), nn.ReLU()
        )
        self.answer = nn.Conv2d(128, 1, 1)

    def forward(self, planes: Tensor) -> Tensor:
        answer: Tensor = self.answer(self.whole(_pooled(self.sites(planes))))
        return answer
