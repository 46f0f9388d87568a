// SPDX-License-Identifier: MIT
pragma solidity 0.8.39;

interface IToken {
    function transfer(address to, uint256 amount) external returns (bool);
}

contract RebateDesk {
    address public immutable retailer = msg.sender;
    IToken public immutable token;
    address public immutable hook;
    mapping(address => uint256) public rebates;

    event Granted(address indexed customer, uint256 amount);
    event Claimed(address indexed customer, uint256 amount);

    constructor(IToken token_, address hook_) {
        require(address(token_) != address(0), "No token");
        token = token_;
        require(hook_ != address(0), "No hook");
        hook = hook_;
    }

    function grant(address customer, uint256 amount) external {
        require(msg.sender == retailer, "Not the retailer");
        require(customer != address(0), "No customer");
        rebates[customer] += amount;
        emit Granted(customer, amount);
    }

    function claim(bytes calldata payload) external {
        uint256 amount = rebates[msg.sender];
        require(amount > 0, "No rebate");
        rebates[msg.sender] = 0;
        emit Claimed(msg.sender, amount);
        require(token.transfer(msg.sender, amount), "Payment failed");
        (bool ok, ) = hook.call(abi.encodeWithSignature("onClaim(bytes)", payload));
        require(ok, "Hook failed");
    }
}
