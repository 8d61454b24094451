"""A second browser, for the board's main path."""

import os
import shutil

import pytest

BROWSER, DRIVER = shutil.which("firefox-esr") or shutil.which("firefox"), shutil.which("geckodriver")
#: With no names to resolve and none of its own services, it speaks only to the address that it is given.
OFFLINE = {
    "network.dns.disabled": True,
    "network.trr.mode": 5,
    "network.proxy.type": 0,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
    "services.settings.server": "data:,#remote-settings-dummy/v1",
    "app.normandy.enabled": False,
    "datareporting.policy.dataSubmissionEnabled": False,
    "dom.push.connection.enabled": False,
    "extensions.update.enabled": False,
    "media.gmp-manager.updateEnabled": False,
}

needs_firefox = pytest.mark.skipif(not (BROWSER and DRIVER), reason="needs firefox and geckodriver")


def firefox(downloads):
    """A driver that saves files in this folder, for a `with` statement."""
    from selenium import webdriver

    options = webdriver.FirefoxOptions()
    options.binary_location = BROWSER
    options.add_argument("--headless")
    saving = {"browser.download.folderList": 2, "browser.download.dir": str(downloads)}
    for name, value in (OFFLINE | saving | {"browser.download.alwaysOpenPanel": False}).items():
        options.set_preference(name, value)
    # A release build takes another server for its settings only with this variable.
    environment = os.environ | {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"}
    return webdriver.Firefox(options, webdriver.FirefoxService(DRIVER, env=environment))
