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

    function _call(IERC20 token, bytes memory data) private {
        (bool ok, bytes memory out) = address(token).call(data);
        require(ok && (out.length == 0 ? address(token).code.length > 0 : abi.decode(out, (bool))), "Transfer failed");
    }
}

contract GuildTreasury {
    using Transfers for IERC20;

    uint256 public totalShares;
    mapping(address => uint256) public shares;
    mapping(address => bool) public listed;
    bool private busy;

    constructor(address[] memory members, address[] memory assets) {
        for (uint256 i; i < members.length; ++i) {
            shares[members[i]] += 100;
            totalShares += 100;
        }
        for (uint256 i; i < assets.length; ++i) {
            listed[assets[i]] = true;
        }
    }

    function quit(uint256 count, address[] calldata tokens) external {
        require(!busy, "Busy");
        require(count > 0 && tokens.length <= 20, "Bad request");
        busy = true;
        uint256 supply = totalShares;
        shares[msg.sender] -= count;
        totalShares = supply - count;
        for (uint256 i; i < tokens.length; ++i) {
            require(listed[tokens[i]], "Not listed");
            require(i == 0 || tokens[i] > tokens[i - 1], "Bad order");
            IERC20 token = IERC20(tokens[i]);
            token.safeTransfer(msg.sender, (token.balanceOf(address(this)) * count) / supply);
        }
        busy = false;
    }
}
