pragma solidity 0.8.30;

interface IToken {
    function balanceOf(address) external view returns (uint);
    function transfer(address, uint) external returns (bool);
    function transferFrom(address, address, uint) external returns (bool);
}
interface IComptroller { function claimComp(address holder, address[] memory markets) external; }
interface IGauge { function claim_rewards() external; }
interface IFarm { function collect() external; }

contract Forwarder {
    IComptroller comptroller;
    IToken comp;
    address treasury;
    function forward(address[] calldata markets) external {
        uint held = comp.balanceOf(address(this));
        comptroller.claimComp(address(this), markets); //~ medium
        require(comp.transfer(treasury, comp.balanceOf(address(this)) - held));
    }
}

contract Distributor {
    IGauge gauge;
    IToken reward;
    uint perShare;
    uint shares;
    function held() private view returns (uint) { return reward.balanceOf(address(this)); }
    function harvest() external {
        uint start = held();
        gauge.claim_rewards(); //~ medium
        perShare += (held() - start) * 1e18 / shares;
    }
}

// What came in earlier is counted too.
contract Booked {
    IGauge gauge;
    IToken reward;
    uint booked;
    function harvest() external { gauge.claim_rewards(); booked += reward.balanceOf(address(this)) - booked; }
}

// The rise is only announced.
contract Announcer {
    IGauge gauge;
    IToken reward;
    event Harvested(uint amount);
    function harvest() external {
        uint start = reward.balanceOf(address(this));
        gauge.claim_rewards();
        emit Harvested(reward.balanceOf(address(this)) - start);
    }
}

// Nobody else can make this farm pay.
contract Farmer {
    IFarm farm;
    IToken reward;
    uint earned;
    function harvest() external {
        uint start = reward.balanceOf(address(this));
        farm.collect();
        earned += reward.balanceOf(address(this)) - start;
    }
}
