"""Made-up forums whose subjects are known."""

import numpy as np

from tests.builders import message

WORDS = {
    "bees": "hive swarm honey queen drone nectar smoker varroa",
    "bread": "dough yeast crust oven flour starter knead crumb",
    "bikes": "chain brake pedal saddle gear spoke tyre frame",
    "stars": "telescope lens nebula orbit comet eyepiece galaxy tripod",
}
KITES = {"kites": "kite string gust glider tail spool breeze sail"}
CHINESE = {"bees": "蜜蜂 蜂箱 蜂王 花蜜", "bread": "面包 酵母 烤箱 面粉", "bikes": "链条 刹车 踏板 轮胎"}
JAPANESE = {
    "bees": "蜜蜂 ハチミツ 女王 巣箱",
    "bread": "パン 酵母 オーブン 小麦",
    "bikes": "チェーン ブレーキ ペダル 車輪",
}


def forum(words=WORDS, threads=160, first=0, seed=0, between=" ", hours=20):
    """Each thread's id begins with its subject. All messages greet, name the club and are signed."""
    random, rows = np.random.default_rng(seed), []
    for number in range(first, first + threads):
        subject = list(words)[number % len(words)]
        for turn, author in enumerate(random.choice(12, 3, replace=False)):
            title, text = (between.join(random.choice(words[subject].split(), count)) for count in (2, 5))
            rows.append(
                message(
                    f"{number}-{turn}",
                    f"writer{author}",
                    hours * number + turn,
                    thread_id=f"{subject}-{number}",
                    title=None if turn else f"[Solved] {title}?",
                    text=f"Hello Tinkerers, {text}. Cheers, writer{author} of Placename{author}",
                )
            )
    return rows


def by_thread(analysis):
    """Each thread's main subject, by its id."""
    ids = analysis.directory.titles.of(analysis.threads)["thread_id"]
    return analysis.subjects.main.astype("str").rename(ids).to_dict()


def names_of(analysis, planted):
    return {name for thread_id, name in by_thread(analysis).items() if thread_id.startswith(planted)}
