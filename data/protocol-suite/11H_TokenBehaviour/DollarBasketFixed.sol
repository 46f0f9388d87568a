// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IERC20 {
    function decimals() external view returns (uint8);
    function balanceOf(address account) external view returns (uint256);
    function approve(address spender, uint256 amount) external returns (bool);
    function transfer(address to, uint256 amount) external returns (bool);
    function transferFrom(address from, address to, uint256 amount) external returns (bool);
}

library Transfers {
    function safeTransfer(IERC20 token, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transfer, (to, amount)));
    }

    function safeTransferFrom(IERC20 token, address from, address to, uint256 amount) internal {
        _call(token, abi.encodeCall(IERC20.transferFrom, (from, to, amount)));
    }

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory out) = address(token).call(data);
        require(ok && (out.length == 0 ? address(token).code.length > 0 : abi.decode(out, (bool))), "Transfer failed");
    }
}

contract DollarBasket {
    using Transfers for IERC20;

    mapping(IERC20 => uint256) public weight;
    mapping(address => uint256) public credit;

    constructor(IERC20 usdc, IERC20 usdt, IERC20 dai) {
        _list(usdc);
        _list(usdt);
        _list(dai);
    }

    function mint(IERC20 coin, uint256 amount) external {
        require(weight[coin] > 0, "Not listed");
        uint256 held = coin.balanceOf(address(this));
        coin.safeTransferFrom(msg.sender, address(this), amount);
        credit[msg.sender] += (coin.balanceOf(address(this)) - held) * weight[coin];
    }

    function redeem(IERC20 coin, uint256 amount) external {
        require(weight[coin] > 0, "Not listed");
        credit[msg.sender] -= amount * weight[coin];
        coin.safeTransfer(msg.sender, amount);
    }

    function _list(IERC20 coin) private {
        weight[coin] = 10 ** (18 - coin.decimals());
    }
}
